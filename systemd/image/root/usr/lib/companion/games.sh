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

# recover_journal FOLDER. What e2fsck finds with no name it leaves in lost+found, under a number.
# That may be the games' folder, or each of its files, which are then known by how they begin.
recover_journal() {
    local file name
    [ ! -e "$1/companion/journal.sqlite" ] || return 0
    mkdir -p "$1/companion"
    for file in "$1"/lost+found/*/journal.sqlite "$1"/lost+found/*/journal.sqlite-wal "$1"/lost+found/*; do
        [ -f "$file" ] || continue
        case $(od -An -N4 -tx1 "$file" | tr -d ' ') in
        53514c69) name=journal.sqlite ;;
        377f068[23]) name=journal.sqlite-wal ;;
        *) continue ;;
        esac
        [ -e "$1/companion/$name" ] || mv "$file" "$1/companion/$name"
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
    if mend_games "$1" && mount_writable "$1" "$2"; then
        recover_journal "$2"
        return
    fi
    # A worn card locks itself. What it still gives is copied to memory.
    news=games_not_kept
    mount -t tmpfs -o nosuid,nodev,noexec,mode=755 tmpfs "$2"
    if mount -t ext4 -o ro,noload "$1" /mnt; then
        cp -a /mnt/. "$2"
        umount /mnt
    fi
}
