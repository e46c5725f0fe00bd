// The bought parts, as simple shapes in their places. The checks and the pictures share them.
// Include case.scad first.

black = "#33363b";
metal = "#c5c9cf";
gold = "#e0b94f";
plastic = "#e9e4d8";

module bare_board() color("#2f8f57") slab(-board_thickness, 0) difference() {
    translate([3, 3]) offset(r = 3) square(board_size - [6, 6]);
    at_each(concat(case_holes, rest_holes)) circle(d = 3.2);
    at_each(pi_holes) circle(d = 2.7);
}

module solder_joints() color(metal) at_each(legs) block([1.6, 1.6], -board_thickness - 2, 0.05);

module resistor() translate(resistor_at) {
    color("#d9b98a") translate([0, 0, 1.3]) rotate([0, 90, 0]) rod(2.5, -3.2, 3.2);
    color(metal) block([10.2, 0.6], 1, 1.6);
}

module switches() for (key = keys) translate(key[1]) {
    color(black) block([12, 12], 0, 3.3);
    color(metal) { block([11.6, 11.6], 3.3, 3.6); block([13.5, 6], 0, 1); }
    color("#f0c419") { rod(7, 3.6, 4.3); block([plunger, plunger], 4.3, switch_height); }
}

module buzzer() translate(buzzer_at) {
    color(black) rod(12.2, 0, 6.5);
    color(metal) rod(2, 6.5, 6.55);
}

module display_socket() translate(display_at) {
    color(black) block([10.2, 2.54], 0, socket_height);
    color(gold) for (i = [-1.5:1.5]) translate([i * 2.54, 0]) block([1, 1], 1, socket_height + 0.05);
}

module jumper_pins() translate(jumpers_at) {
    color(black) block([5.08, 5.08], 0, header_height);
    color(gold) for (x = [-1.27, 1.27], y = [-1.27, 1.27]) translate([x, y]) block([0.64, 0.64], 0, 8.5);
}

module jumpers() translate(jumpers_at) color("#d8432f") for (y = [-1.35, 1.35])
    translate([0, y]) block([5, 2.1], header_height, 9);

module along_header() on_pi() translate(pi_pin_1 + [19 * 1.27, 1.27]) children();

module header_grid() along_header() for (x = [-9.5:9.5], y = [-0.5, 0.5])
    translate([x, y] * 2.54) children();

module pi_socket(pins = true) {
    color(black) along_header() block([51.3, 5.08], header_height, stack);
    color(metal) if (pins) header_grid() block([0.9, 0.9], header_height - 0.05, -pi_top + 1.6);
    else along_header() block([50, 4], stack, -pi_top + 1.6);
}

module standoffs() color(gold) at_each(pi_holes) rod(5.5, pi_top, -board_thickness, $fn = 6);

module board_screws() color(metal) at_each(pi_holes) { rod(4.6, 0, 2); rod(2.4, -5, 0); }

module pi_screws() color(metal) at_each(pi_holes) translate([0, 0, pi_top - pi_size.z]) {
    rod(4.6, -2, 0);
    rod(2.4, 0, 5);
}

module rest_screws() color(metal) at_each(rest_holes) translate([0, 0, -board_thickness]) {
    rod(4.6, -2, 0);
    rod(2.1, 0, 5);
}

module case_screws() color(metal) at_each(case_holes) {
    translate([0, 0, lid_top - 1.7]) cylinder(d1 = 3, d2 = 6, h = 1.7);
    rod(2.4, lid_top - screw_length, lid_top - 1);
}

// `rise` stretches a part upwards, along the way that it goes as the base is put on.
module pi_ports(rise = 0) on_pi() color(metal) {
    translate([pi_hdmi_x, 3.1]) block([11.3, 7.6], 0, 3.5 + rise);
    for (x = [pi_usb_x, pi_power_x]) translate([x, 2.8 - pi_usb_proud]) block([8, 5.6], 0, 2.8 + rise);
}

module card(rise = 0) on_pi() color("#d8432f") translate([7.5 - pi_card_proud, pi_card_y])
    block([15, 11], 0.3, 1.1 + rise);

module pi(pins = true) { pi_board(pins); pi_ports(); }

module pi_board(pins) on_pi() {
    color("#79b843") slab(-pi_size.z, 0) difference() {
        translate([3, 3]) offset(r = 3) square([pi_size.x - 6, pi_size.y - 6]);
        for (x = [3.5, 61.5], y = [3.5, 26.5]) translate([x, y]) circle(d = 2.75);
    }
    color(metal) translate([7.3, pi_card_y]) block([11.5, 12], 0, 1.5);
    color("#eee6d2") translate([63.95, 15]) block([4.5, 17], 0, 1.3);
    color(black) translate([27, 14]) block([15, 15], 0, 1.4);
    translate(pi_pin_1) {
        color(black) translate([19 * 1.27, 1.27]) block([50.8, 5.08], 0, header_height);
        color(gold) if (pins) for (x = [0:19], y = [0, 1])
            translate([x, y] * 2.54) block([0.64, 0.64], -pi_size.z - 1.6, 8.5);
        else translate([19 * 1.27, 1.27]) block([50, 4], -pi_size.z - 1.6, 0);
    }
}

module power_plug() on_pi() color(black) translate([pi_power_x, 0, 1.4]) {
    translate([0, -10 - pi_usb_proud]) block([plug.x, 20], -plug.y / 2, plug.y / 2);
    rotate([90, 0, 0]) rod(4, 0, 40);
}

module at_pixels(model) translate(display_at - [0, model[4] + display_shift]) children();

module at_module(model) translate(display_at + [0, pins_inset - model[1].y / 2]) children();

// Makers put parts anywhere on the back but round the mounting holes, so all of that is taken.
// The ribbon comes round the middle of the free edge.
module display_back(model) at_module(model) {
    color(black) for (corners = [[2, 0], [0, 2]])
        block(model[1] - corners * bare_corner, stack - back_parts, stack);
    color("#c9822b") translate([0, -model[1].y / 2]) block([16, 2], stack - back_parts, stack + 2);
}

module display(model = displays[0]) {
    color("#2456a6") at_module(model) block(model[1], stack, stack + 1.2);
    display_back(model);
    translate(display_at) color(gold) for (i = [-1.5:1.5])
        translate([i * 2.54, 0]) block([0.8, 0.8], 3, stack + 3.2);
    // The glass reaches 2.1 mm beyond the top row of pixels.
    color("#101114") at_pixels(model) translate([0, model[3].y / 2 + 2.1 - model[2].y / 2])
        block(model[2], stack + 1.2, glass_top);
}

module padded_rest(model = displays[0]) {
    color(plastic) rest(model);
    color("#6d727a") at_each(pad_points(model)) block(foam, stack - foam.z, stack);
}

module clear_cover(opacity = 0.6) color("#9fd4f0", opacity) at_opening() block(cover, cover_bottom, cover_top);
