# shellcheck shell=dash disable=SC2034
# A release is the companion's own files, as an EROFS image. EROFS leaves its first KiB free, and
# there a release has its seal, one line:
#
#     companion SYSTEM KIB SHA256
#
# SYSTEM names the system that it runs on. KIB is the length of all that follows the first KiB, and
# SHA256 is the digest of that number's line and those bytes.
#
# The card holds the release twice, and never writes one copy unless the other is whole.

# seal FILE
seal() {
    local size=$(($(stat -c %s "$1") / 1024 - 1))
    echo "companion $SYSTEM $size $(digest "$1" $size)" | dd of="$1" conv=notrunc status=none
}

# digest FILE KIB
digest() {
    { echo "$2" && dd if="$1" bs=1024 skip=1 count="$2" status=none; } | sha256sum | cut -d ' ' -f 1
}

read_seal() {
    head -c 128 "$1" | tr -c 'a-z0-9 \n' '?' | head -n 1
}

is_whole() {
    local word system size sum
    read -r word system size sum <<END
$(read_seal "$1")
END
    [ "$word $system" = "companion $SYSTEM" ] && [ "$(digest "$1" "$size")" = "$sum" ]
}

same_seal() {
    [ "$(read_seal "$1")" = "$(read_seal "$2")" ]
}

# copy_release FILE SLOT. A worn card may claim to write, and keep what it had.
copy_release() {
    dd if="$1" of="$2" bs=1M conv=notrunc,fsync status=none && same_seal "$1" "$2" && is_whole "$2"
}

# choose_release FOLDER SLOT SLOT: install the newest *.update in FOLDER, unless it is the release
# in use. It sets `release` to the slot to run, and `news` to what the screen should say.
choose_release() {
    local spare update='' file
    news=''
    if is_whole "$2"; then release=$2 spare=$3; else release=$3 spare=$2; fi
    for file in "$1"/*.update; do
        if [ -f "$file" ] && { [ -z "$update" ] || [ "$file" -nt "$update" ]; }; then
            update=$file
        fi
    done
    [ -n "$update" ] || return 0
    # With both copies damaged, the same release is worth taking in again.
    if same_seal "$update" "$release" && { [ "$release" = "$2" ] || is_whole "$release"; }; then
        return 0
    fi
    if is_whole "$update" && copy_release "$update" "$spare"; then
        copy_release "$update" "$release" || true
        release=$spare news=updated
    else
        news=update_refused
    fi
}
