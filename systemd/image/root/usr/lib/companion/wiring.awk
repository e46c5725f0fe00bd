# Reads signs/panels and then the config, and prints how the display is wired:
#
#     named|guessed BUS DRIVER ADDRESS ROTATION DC RESET
#
# The variable `guess` is the panel to take if the config says nothing of one. The daemon forgives
# far more than this does. So it prints nothing for a line that it isn't sure of, or if two things
# share a pin, and the display then stays dark until the daemon has read the file.

function unsure() { doubt = 1; exit }
function use(gpio) { if (gpio != "none" && used[gpio]++) doubt = 1 }
function setting(name) { return name in set ? set[name] : defaults[panel, name] }

NR == FNR {
    if ($1 == "key") keys[$2] = $3
    else if ($1 == "value") values[$2, $3] = $4
    else { defaults[$2, $3] = $4; if ($3 ~ /^pins/) pins[$3] }
    next
}

# To the daemon, these two characters end a line.
/\342\200[\250\251]/ { unsure() }
FNR == 1 { sub(/^(\357\273\277|\377\376|\376\377)/, "") }
/^[ \t]*(#|$)/ { next }

{ $0 = tolower($0); sub(/^[ \t]+/, "") }
/^\[[a-z]+\][ \t]*(#|$)/ { table = substr($0, 2, index($0, "]") - 2) "."; next }
!/^[a-z0-9_]+[ \t]*=/ || /"""|'''|=[ \t]*[[{]/ { unsure() }

{
    name = value = $0
    sub(/[ \t]*=.*/, "", name)
    if (!(name in keys)) name = table name
    if (!(name in keys)) unsure()
    if (keys[name] == "other") next

    sub(/^[^=]*=[ \t]*/, "", value)
    sub(/[ \t]*(#.*)?$/, "", value)
    gsub(/\342\200[\234\235\236]/, "\"", value)
    if (value ~ /^("[^"]*"|'[^']*')$/) value = substr(value, 2, length(value) - 2)
    if (!((keys[name], value) in values)) unsure()
    set[name] = values[keys[name], value]
    if (name ~ /^(panel|display.(driver|bus|address)|pins.(dc|reset))$/) named = 1
}

END {
    panel = "panel" in set ? set["panel"] : guess
    bus = setting("display.bus")
    if (bus == "spi" && defaults[panel, "pins.dc"] == "none") {
        defaults[panel, "pins.dc"] = defaults["spi", "pins.dc"]
        defaults[panel, "pins.reset"] = defaults["spi", "pins.reset"]
    }
    for (name in pins) if (setting(name) != "") use(setting(name))
    for (n = split(defaults[bus, "bus"], gpios, ","); n; n--) use(gpios[n])
    if (!doubt) print named ? "named" : "guessed", bus, setting("display.driver"), \
        setting("display.address"), setting("display.rotation"), \
        bus == "spi" ? setting("pins.dc") : "none", setting("pins.reset")
}
