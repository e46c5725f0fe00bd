"""The card's Wi-Fi, between simulated radios. Nothing leaves the guest.

Each other radio has a network namespace of its own, so it can reach the box only over the air. It
plays a phone, or a home's router.
"""

import json
import re
import shlex

import zxingcpp
from PIL import Image, ImageOps

from firmware.panels import Key
from tests.appliance.guest import until
from tests.image.card import Card
from tests.image.pi import Pi

MORE, PHONES, KEEP_ON, SWITCH_OFF = 6, 2, 1, 2
HOME_NAME, HOME_PASSWORD = 'Ludothèque "#1"', "a \\ b; 'c' #d"
CONFIG = 'language = "en"\n'
HOME_CONFIG = f"""{CONFIG}
[wifi]
name = '{HOME_NAME}'
password = {json.dumps(HOME_PASSWORD)}
country = "FR"
"""
FETCH = "import sys, urllib.request as r; print(r.urlopen(sys.argv[1], timeout=60).read().decode())"


class OtherRadio:
    def __init__(self, pi, number=1):
        self._pi, self._link = pi, f"wlan{number}"
        pi.run("test -d /sys/module/mac80211_hwsim || add-radios 3")
        self._holder = pi.run("unshare --net sleep infinity &>/dev/null & echo $!")
        until(lambda: self.attempt("grep wlan0 /proc/net/dev")[0], "the namespace")
        pi.run(f"iw phy phy{number} set netns {self._holder}")

    def attempt(self, command):
        return self._pi.attempt(f"nsenter --net -t {self._holder} sh -c {shlex.quote(command)}")

    def run(self, command):
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` gave {status}:\n{output}"
        return output.strip()

    def start(self, name, password, *more):
        self._save(
            "network", "network={", f"ssid={name.encode().hex()}", f'psk="{password}"', *more, "}"
        )
        self.run(f"wpa_supplicant -B -i {self._link} -c /run/network >/dev/null 2>&1")

    def join(self, name, password):
        """What the box's DHCP server says."""
        self.start(name, password, "proto=RSN", "pairwise=CCMP")
        self._save(
            "lease.sh",
            "#!/bin/sh",
            '[ "$1" != bound ] || busybox ip address add "$ip/$mask" dev "$interface"',
            '[ "$1" != bound ] || echo "address=$ip router=$router dns=$dns"',
        )
        self.run("cp /run/lease.sh /dev/rig && chmod +x /dev/rig/lease.sh")
        return self.run(
            f"busybox udhcpc -i {self._link} -n -q -t 20 -s /dev/rig/lease.sh"
        ).splitlines()[-1]

    def be_the_router(self):
        self.start(HOME_NAME, HOME_PASSWORD, "mode=2", "frequency=2412", "key_mgmt=WPA-PSK")

    def give_addresses(self):
        pool = ("start 192.0.2.50", "end 192.0.2.50", "max_leases 1", "option subnet 255.255.255.0")
        self._save("pool", f"interface {self._link}", "lease_file /run/leases", *pool)
        self.run(f"busybox ip address add 192.0.2.1/24 dev {self._link}; busybox udhcpd /run/pool")

    def fetch(self, url):
        return self.run(f"python3 -I -c '{FETCH}' {url}")

    def _save(self, name, *lines):
        self.run(f"printf '%s\\n' {shlex.join(lines)} > /run/{name}")


def code_on(screen):
    photo = ImageOps.expand(screen.convert("L"), 8)
    photo = photo.resize((photo.width * 4, photo.height * 4), Image.Resampling.BILINEAR)
    return next((code.text for code in zxingcpp.read_barcodes(photo)), None)


def choose_phones(pi):
    pi.hold(Key.UNDO)
    pi.tap(MORE, PHONES)
    return until(lambda: code_on(pi.screen()), "a QR code", 600)


def open_ports(pi):
    listing = pi.run("busybox netstat -lntu")
    return set(re.findall(r"(?m)^(tcp|udp)\S* +\d+ +\d+ \S*:(\d+) ", listing))


def is_all_off(pi):
    running = pi.run(
        "systemctl list-units --no-legend --type=service '*wifi*' '*networkd*' '*wpa*'"
    )
    return not (running or open_ports(pi) or ",UP" in pi.run("busybox ip link show wlan0"))


def test_a_phone_joins_the_hotspot_and_then_the_box_joins_a_home_network(tmp_path):
    card = Card(tmp_path / "card.img").flash()
    card.save("companion.toml", CONFIG.encode())
    with Pi(card, tmp_path).boot(radios=True) as pi:
        pi.still_screen()
        assert not re.search("brcmfmac|cfg80211", pi.run("cat /proc/modules"))
        phone = OtherRadio(pi)
        assert is_all_off(pi)

        code = choose_phones(pi)
        name, password = re.fullmatch(r"WIFI:T:WPA;S:(.+);P:(.+);;", code).groups()
        assert re.fullmatch(r"address=10\.42\.0\.\d+ router= dns=", phone.join(name, password))
        pi.tap(Key.ROLL)
        url = code_on(pi.screen())
        assert "<title" in phone.fetch(url)
        pi.tap(Key.ROLL, KEEP_ON, 4)
        assert json.loads(phone.fetch(f"{url}api/status"))["players"] == 4
        assert open_ports(pi) == {("tcp", "8080"), ("udp", "67")}
        assert password not in pi.log()

        assert choose_phones(pi) == code
        pi.tap(Key.ROLL, Key.ROLL, SWITCH_OFF)
        until(lambda: is_all_off(pi), "the radio to go off")

    card.save("companion.toml", HOME_CONFIG.encode())
    with Pi(card, tmp_path).boot(radios=True) as pi:
        pi.still_screen()
        router = OtherRadio(pi)
        assert is_all_off(pi)
        # With the home network out of reach, the hotspot is back, with the same password.
        assert choose_phones(pi) == code
        pi.run("systemctl kill --signal KILL companion")
        until(lambda: is_all_off(pi), "the radio to go off with the daemon")

        # It is back too if the network takes the password, but gives no address.
        router.be_the_router()
        pi.run("systemctl start companion")
        pi.still_screen()
        assert choose_phones(pi) == code
        at_home = pi.log().split("so the hotspot starts")[1].rpartition("Starting companion-wifi@")
        assert "CTRL-EVENT-CONNECTED" in at_home[2]
        phone = OtherRadio(pi, 2)
        assert "address=10.42.0." in phone.join(name, password)
        assert "<title" in phone.fetch(url)
        pi.run("systemctl kill --signal KILL companion")
        until(lambda: is_all_off(pi), "the radio to go off with the daemon")

        router.give_addresses()
        pi.run("systemctl start companion")
        pi.still_screen()
        assert choose_phones(pi) == "http://192.0.2.50:8080/"
        assert "<title" in router.fetch("http://192.0.2.50:8080/")
