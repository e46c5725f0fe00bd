// The pictures of the assembly guide.
include <case.scad>
include <parts.scad>

part = "none";
scene = "box";
view = [55, 0, 25];  // the camera's rotation
pixels = [];  // runs of lit pixels: [x, y, length]

function cap_colour(name) = name == "ROLL" ? "#e2583e" : name == "UNDO" ? "#9aa3ad" : "#f2c14e";

// A caption that faces the camera, with a line to what it names. `shift` is as seen in the picture.
module tag(words, at, shift) translate(at) rotate(view) translate([0, 0, 130]) color("#b3125f") {
    hull() { sphere(0.3); translate(shift) sphere(0.3); }
    sphere(0.8);
    side = abs(shift.x) > 0;
    translate(shift + (side ? [sign(shift.x) * 1.5, 0] : [0, sign(shift.y) * 3.5]))
        linear_extrude(0.1) text(
            words, size = 3.4, font = font, valign = "center",
            halign = !side ? "center" : shift.x > 0 ? "left" : "right"
        );
}

module path(points, from, to) color("#8a8f98") at_each(points) rod(0.4, from, to);
module overturned() translate([board_size.x, 0, 0]) rotate([0, 180, 0]) children();
function over(point, z) = [board_size.x - point.x, point.y, -z];

module marked_board() {
    bare_board();
    color("white") for (key = keys) translate(key[1] + [0, len(key[0]) == 1 ? 9 : -10])
        slab(0, 0.05) scale(len(key[0]) == 1 ? 0.4 : 0.8) legend(key[0]);
}

module top_parts() { resistor(); switches(); buzzer(); display_socket(); jumper_pins(); }
module panel() { marked_board(); top_parts(); solder_joints(); pi_socket(); }
module with_rest() { panel(); jumpers(); padded_rest(); rest_screws(); }
module insides() { with_rest(); standoffs(); board_screws(); pi(); pi_screws(); card(); display(); }
// From the STL files, whose triangles have a fixed order. Those of render() don't, and a stray
// pixel then differs from one build to the next.
module shown_lid() color(plastic) up(lid_top) rotate([0, 180, 0]) import("lid.stl");
module shown_base() color("#5f7187") translate([0, front, table_z(front)]) rotate([-tilt, 0, 0])
    import("base.stl");
module shown_cap(name) {
    color(cap_colour(name)) cap(name, engraved = false);
    color("#1c1c1c") slab(lid_top, lid_top + cap_proud + 0.03) legend(name);
}
module shown_caps() for (key = keys) translate(key[1]) shown_cap(key[0]);
module screen() color("white") at_pixels(displays[0]) slab(glass_top, glass_top + 0.05)
    scale(displays[0][3].x / 128) for (run = pixels)
        translate([run.x - 64, 31 - run.y]) square([run[2], 1.01]);
module closed() { insides(); shown_caps(); shown_lid(); shown_base(); clear_cover(opacity = 0.06); }

if (scene == "box") on_table() { screen(); case_screws(); closed(); }

if (scene == "printed") {
    translate([0, 0, lid_top]) overturned() shown_lid();
    translate([118, front, 0]) on_table() shown_base();
    translate([0, -116, -switch_height]) shown_caps();
    tag("lid", [48, 94, 24], [0, 10]);
    tag("base", [166, 89, 34], [0, 8]);
    tag("caps", [88, -79, 13], [10, 0]);
}

if (scene == "first-prints") {
    color(plastic) import("rest-1.54.stl");
    color(plastic) translate([102, 68]) import("key-test.stl");
    tag("rest", [48, 50, 2], [0, -12]);
    tag("key test", [118, 50, 1], [0, -12]);
}

if (scene == "socket") {
    overturned() { marked_board(); up(-18) pi_socket(); path([header_pin_1, header_pin_39], -18, 0); }
    overturned() color(gold) header_grid() rod(1.7, stack - 0.05, stack + 0.1);
    tag("J1, on the back", over([63, 63.5], -31), [0, 22]);
    tag("back of the board", over([48, 8], -2), [0, -16]);
}

if (scene == "solder") {
    panel();
    tag("R1", [each resistor_at, 2.5], [0, 24]);
    tag("J2", [each display_at, 8], [0, 12]);
    tag("JP1", [each jumpers_at, 7], [-12, 8]);
    tag("BZ1", [each buzzer_at + [3, 0], 6.5], [16, 8]);
    tag("8 switches", [each key_at("6"), 7], [20, -8]);
}

if (scene == "pi") {
    overturned() {
        with_rest();
        up(-6) standoffs();
        up(-30) { pi(); translate([18, 0]) card(); }
        up(-44) pi_screws();
        up(12) board_screws();
        path(pi_holes, -58, 12);
    }
    tag("Pi, chips down", over([64, 80], -44), [0, 24]);
    tag("card, label down", over([112, 73], -42), [0, 34]);
    tag("4 spacers", over(pi_holes[2], -14), [36, 22]);
    tag("4 screws, and 4 from below", over(pi_holes[0], -59), [8, 0]);
}

if (scene == "rest") {
    panel();
    jumpers();
    up(22) padded_rest();
    up(-46) rest_screws();
    path(rest_holes, -46, 22);
    tag("rest", [72, 78, 34], [22, 8]);
    tag("2 foam pads", [each pad_points(displays[0])[0], 33], [-22, 14]);
    tag("2 screws, from the back", [each rest_holes[0], -48], [14, 0]);
}

if (scene == "display") {
    with_rest(); standoffs(); board_screws(); pi(); card();
    up(32) display();
    path(concat([display_at], pad_points(displays[0])), 8, 42);
    tag("display", [each display_at + [12, -15], 46], [22, 8]);
    tag("only its corners touch", [each pad_points(displays[0])[1], 11], [34, 22]);
}

if (scene == "key-test") {
    insides();
    translate(key_at("ROLL")) up(0.1) { color(plastic) key_test(); shown_cap("ROLL"); }
    tag("press each corner", [each key_at("ROLL") + [10, -13], lid_top + cap_proud], [0, -34]);
}

if (scene == "caps") {
    overturned() { shown_lid(); up(-20) shown_caps(); up(-14) clear_cover(); }
    for (key = keys) translate(over(key[1], switch_height - 20.1)) color("#1c1c1c")
        linear_extrude(0.05) scale(0.9) legend(key[0]);
    tag("clear cover", over([48, 74], 1), [0, 30]);
    tag("lid, face down", over([48, -26], 5), [0, -14]);
}

if (scene == "close") {
    overturned() { shown_lid(); shown_caps(); up(-48) insides(); up(-92) shown_base(); clear_cover(); }
    tag("1  lid, caps and cover", over([-5.5, 40], 5), [14, -6]);
    tag("2  board, keys down", over([0, 40], -49), [17, -6]);
    tag("3  base", over([-5.5, 40], -106), [14, -6]);
}

if (scene == "screws") {
    closed();
    up(38) case_screws();
    path(case_holes, lid_top, 30);
    tag("4 screws", [each case_holes[1], 56], [10, 6]);
}

if (scene == "ports") {
    closed();
    case_screws();
    translate([0, 22]) power_plug();
    tag("the card is shut in here", [board_size.x + gap + side_wall, board_size.y - pi_card_y, pi_top], [0, -34]);
    tag("power", [board_size.x - pi_power_x, board_size.y + 34, pi_top], [0, -24]);
}
