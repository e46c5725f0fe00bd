# shellcheck shell=bash
# needs PACKAGE...: stop unless we are root, and install whichever of these tools are missing.
needs() {
    if ((EUID != 0)); then
        echo "This builds Debian systems, so it needs root." >&2
        exit 1
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    if ((${#missing[@]})); then
        # All of QEMU must come from one release, and `make test-image` may have chosen backports.
        if [[ ${missing[*]} == *qemu* && $(dpkg-query -W 'qemu*' 2>/dev/null) == *~bpo* ]]; then
            missing+=(--target-release "$(. /etc/os-release && echo "$VERSION_CODENAME")-backports")
        fi
        apt-get -qq update
        apt-get -qq -o DPkg::Lock::Timeout=600 install --no-install-recommends "${missing[@]}"
    fi
}
