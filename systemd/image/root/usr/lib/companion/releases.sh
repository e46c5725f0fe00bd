# shellcheck shell=dash disable=SC2034
# A release is the companion's own files, as an EROFS image. EROFS leaves its first KiB free, and
# there a release has its seal, two lines:
#
#     companion SYSTEM KIB SHA256
#     VERSION CRC32
#
# SYSTEM names the system that it runs on, and KIB is the length of all that follows the first KiB.
# SHA256 is the digest of that number's line and those bytes. Cards made with 1.1.0 read only the
# first line, and 1.1.0 has no other. CRC32 covers all else, and takes a fifth of the time to check.
#
# The card holds the release twice, and never writes one copy unless the other is whole.

# It stands for the suite and `packages`, which a release needs and an update can't bring.
SYSTEM=trixied1aa0b8f
UNNUMBERED=1.1.0

# seal FILE VERSION
seal() {
    local size first
    size=$(($(stat -c %s "$1") / 1024 - 1))
    first="companion $SYSTEM $size $(digest sha256sum "$1" $size $size)"
    printf '%s\n' "$first" "$2 $(digest 'busybox crc32' "$1" $size "$first $2")" |
        dd of="$1" conv=notrunc status=none
}

# digest COMMAND FILE KIB LINE
digest() {
    {
        echo "$4"
        dd if="$2" bs=64K iflag=skip_bytes,count_bytes skip=1024 count="$3"K status=none
    } 2>/dev/null | $1 | cut -d ' ' -f 1
}

# Both lines as one, from standard input.
read_seal() {
    head -c 160 | tr -c 'a-z0-9. \n' '?' | sed -n '1{N; s/\n?*$//; s/\n/ /; p}'
}

# version_of SEAL. It fails for what is no seal, such as a note that begins with the same word.
version_of() {
    local word system size sha version crc
    read -r word system size sha version crc <<END
$1
END
    [ "$word ${#sha}" = 'companion 64' ] && echo "${version:-$UNNUMBERED}"
}

# is_lower VERSION VERSION
is_lower() {
    [ "$1" != "$2" ] && [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$1" ]
}

is_whole() {
    local word system size sha version crc
    read -r word system size sha version crc <<END
$(read_seal <"$1")
END
    [ "$word $system" = "companion $SYSTEM" ] || return
    if [ -n "$version" ]; then
        [ "$(digest crc32 "$1" "$size" "$word $system $size $sha $version")" = "$crc" ]
    else
        [ "$(digest sha256sum "$1" "$size" "$size")" = "$sha" ]
    fi
}

same_seal() {
    [ "$(read_seal <"$1")" = "$(read_seal <"$2")" ]
}

# copy_release FROM SLOT. A worn card may claim to write, and keep what it had.
copy_release() {
    local size
    size=$(read_seal <"$1" | cut -d ' ' -f 3)
    dd if="$1" of="$2" bs=1M iflag=count_bytes count=$((size + 1))K conv=notrunc,fsync status=none &&
        same_seal "$1" "$2" && is_whole "$2"
}

# mend_spare SLOT SPARE: make the spare a whole copy of the release in use.
mend_spare() {
    if ! { same_seal "$1" "$2" && is_whole "$2"; }; then
        echo "The spare copy of the release is written again."
        is_whole "$1" && copy_release "$1" "$2"
    fi
}

# owners_files FOLDER: all that someone may have copied there, and has not thrown away.
owners_files() {
    # shellcheck disable=SC2016
    find "$1" -mindepth 1 \( -name '.*' -o -iname '$RECYCLE.BIN' -o -name licences \) -prune \
        -o -type f -print 2>/dev/null
}

# begins_with TEXT FILE. It starts no process, since it is asked of every file at every start.
begins_with() {
    local start
    # shellcheck disable=SC3045
    IFS= read -r -n ${#1} start <"$2"
    [ "$start" = "$1" ]
} 2>/dev/null

# updates_in FOLDER: a line for each, with its version and then its path, highest version first.
# What is only named as an update, such as a copy that never began, comes before them all.
updates_in() {
    local file version
    owners_files "$1" | while read -r file; do
        if begins_with 'companion ' "$file" && version=$(version_of "$(read_seal <"$file")"); then
            echo "$version $file"
        else
            case $file in
            *.update | *.UPDATE | *'.update ('*) begins_with PK "$file" || echo "unknown $file" ;;
            esac
        fi
    done | sort -rV
}

# find_update FOLDER SEAL: set `update` to the highest whole one, if that isn't the release with
# this seal. `chosen` is its version, and `refused` that of a damaged one that came before it.
find_update() {
    local version file seal offered
    update='' chosen='' refused=''
    offered=$(updates_in "$1")
    [ -n "$offered" ] || return 0
    while read -r version file; do
        # Of two with one version, the one in use stays, or else they would take turns.
        [ "$version" = "${chosen:-$version}" ] || break
        # A newer file that was copied badly is no wish to go back.
        [ -z "$refused" ] || ! is_lower "$version" "$(version_of "$2")" || break
        seal=$(read_seal <"$file") || true
        if [ -n "$2" ] && [ "$seal" = "$2" ]; then
            update='' chosen=$version
        elif [ -z "$chosen" ]; then
            progress 0
            if is_whole "$file"; then update=$file chosen=$version; else refused=${refused:-$version}; fi
        fi
    done <<END
$offered
END
    [ "$refused" != "$chosen" ] || refused=''
}

# choose_release FOLDER SLOT SLOT: take in the update in FOLDER, if there is one. It sets `release`
# to a slot that is whole, or to nothing, and `news` to what the screen should say.
# It calls `progress` with 0, 1 and 2 as it goes.
choose_release() {
    local spare=$2 before='' update refused chosen
    release='' news=''
    if is_whole "$2"; then
        release=$2 spare=$3
    elif is_whole "$3"; then
        release=$3
    fi
    [ -z "$release" ] || before=$(read_seal <"$release")
    find_update "$1" "$before"
    [ -z "$refused" ] || news=update_refused
    [ -n "$update" ] || return 0
    progress 1
    if copy_release "$update" "$spare"; then
        progress 2
        copy_release "$update" "${release:-$3}" || true
        release=$spare news=updated
        ! is_lower "$chosen" "$(version_of "$before")" || news=went_back
    else
        news=update_refused
    fi
}

# is_wanted SEAL SEAL: whether the first is another release than the second, and no older.
is_wanted() {
    local version
    version=$(version_of "$1") && [ "$1" != "$2" ] && ! is_lower "$version" "$(version_of "$2")"
}

# zip_has_wanted FILE SEAL. Only what is a whole number of KiB long can be a release.
zip_has_wanted() {
    local size member
    unzip -l "$1" | while read -r size _ _ member; do
        case $size in '' | 0 | *[!0-9]*) continue ;; esac
        if [ $((size % 1024)) = 0 ] && is_wanted "$(unzip -p "$1" "$member" | read_seal)" "$2"; then
            echo "$member"
        fi
    done | grep -q .
} 2>/dev/null

# misplaced_update FOLDER SLOT: the name of a file with an update that no start takes in. It is
# packed, or it lost to another of its version, or a card made with 1.1.0 passed over its name.
misplaced_update() {
    local file in_use
    in_use=$(read_seal <"$2")
    owners_files "$1" | while read -r file; do
        if begins_with 'companion ' "$file"; then
            is_wanted "$(read_seal <"$file")" "$in_use" || continue
            is_whole "$file" || continue
        elif begins_with PK "$file"; then
            zip_has_wanted "$file" "$in_use" || continue
        else # Nothing here can look into all of these.
            case ${file##*/} in
            *[uU]pdate*.7z | *[uU]pdate*.rar | *[uU]pdate*.tar | *[uU]pdate*.*[gx]z) ;;
            *) continue ;;
            esac
        fi
        echo "${file##*/}"
        break
    done
}
