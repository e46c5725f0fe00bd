# shellcheck shell=dash disable=SC2034
# The games' partition: check it, mend it, and as a last resort do without it.

# format_games DEVICE. Few inodes keep the check quick. The block size fixes where the
# spare superblocks lie, so that mend_games finds one when the first is gone.
format_games() {
    /usr/sbin/mke2fs -q -F -t ext4 -L games -b 4096 -N 2048 -m 0 -J size=16 \
        -E lazy_itable_init=0,nodiscard "$1"
}

# e2fsck's status is 0 for a sound file system, and 1 for one that it has put right.
check_games() {
    /usr/sbin/e2fsck -f "$@" >/dev/null 2>&1 || [ $? -eq 1 ]
}

mend_games() {
    check_games -y "$1" || check_games -y -B 4096 -b 32768 "$1" || format_games "$1"
}

# When the games' folder is lost, e2fsck leaves it in lost+found under a number. When only the
# names in it are lost, it leaves each file there.
recover_journal() {
    local file journal=$1/companion/journal.sqlite
    [ ! -e "$journal" ] || return 0
    for file in "$1"/lost+found/*/journal.sqlite "$1"/lost+found/*; do
        if [ -f "$file" ] && [ "$(head -c 15 "$file")" = 'SQLite format 3' ]; then
            mkdir -p "$1/companion"
            mv "$file" "$journal"
            [ ! -f "$file-wal" ] || mv "$file-wal" "$journal-wal"
            return
        fi
    done
}

mount_writable() {
    mount -t ext4 -o noatime,nosuid,nodev,noexec,errors=remount-ro "$1" "$2" || return
    touch "$2" && return
    umount "$2"
    return 1
}

# mount_games DEVICE FOLDER. It sets `news` to what the screen should say.
mount_games() {
    news=''
    check_games -p "$1" && mount_writable "$1" "$2" && return
    news=games_damaged
    mend_games "$1" && mount_writable "$1" "$2" && recover_journal "$2" && return
    # A worn card locks itself. What it still gives is copied to memory.
    news=games_not_kept
    mount -t tmpfs -o nosuid,nodev,noexec,mode=755 tmpfs "$2"
    if mount -t ext4 -o ro,noload "$1" /mnt; then
        cp -a /mnt/. "$2"
        umount /mnt
    fi
}
