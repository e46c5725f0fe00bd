// The collision check. Each column is the overlap of two things that must not meet.
// Row 0 is the design, and must be empty. In row 1 the second thing is misplaced on purpose,
// and must collide: a check that stays empty there checks nothing.
include <case.scad>
include <parts.scad>

part = "none";
pitch = 400;
hair = 0.01;  // holds apart the things that rest on each other
// Seated players: [to the right, towards the box, above the table], from the case's front edge.
eyes = [[0, -600, 350], [-500, -400, 350], [500, -400, 350], [-600, 0, 350], [600, 0, 350]];

columns() {
    check("lid and base", [0.5, 0, 0]) { lid(); up(-hair) base(); }
    check("case and board", [1, 0, 0]) {
        shell();
        intersection() { bare_board(); block([500, 500], hair - board_thickness, -hair); }
    }
    check("case and soldered parts", [0, 0, 8]) { shell(); soldered(); }
    check("case and Pi", [0, 2, 0]) { shell(); union() { pi(pins = false); pi_screws(); } }
    check("case and screws", [0.5, 0, 0]) { shell(); case_screws(); }
    check("case and power plug", [1, 0, 0]) { shell(); power_plug(); }
    check("base and the Pi's ports", [0, 1.2, 0]) { base(); pi_ports(rise = 20); }
    // Misplaced, the card is on its way out.
    check("base and card", [2, 0, 0]) { base(); card(rise = 20); }
    check("Pi and soldered parts", [0, 0, -1]) { pi(pins = false); up(hair) soldered(); }

    check("lid and caps", [cap_clearance + 0.1, 0, 0]) { lid(); moving_caps(); }
    // An upright cap would still clear its hole when it is this far out of place.
    check("lid and tilted caps", [cap_clearance - 0.15, 0, 0]) { lid(); tilted_caps(); }
    check("caps and soldered parts", [0, 0, 1]) { caps(engraved = false); up(-hair) soldered(); }
    check("key test and soldered parts", [-3, 0, 0]) {
        translate(key_at("ROLL")) key_test();
        union() { soldered(); rest(); }
    }

    check("lid and displays", [0, 0, 3]) { lid(); for (model = displays) display(model); }
    check("displays and soldered parts", [0, 0, 8]) {
        for (model = displays) display(model);
        soldered(with_display_socket = false);
    }
    check("rests and soldered parts", [0, 2, 0]) { all_rests(); soldered(); }
    check("rests, lid and caps", [-3, 0, 0]) { union() { lid(); moving_caps(); } all_rests(); }
    check("displays' backs and rests", [0, 2, 0]) {
        each_display() display_back($model);
        each_display() padded_rest($model);
    }
    // Misplaced by so little, these show that the first thing is held up by the second.
    check("displays and rests", [0, 0, 0.1]) {
        each_display() display($model);
        each_display() up(-hair) padded_rest($model);
    }
    check("cover and rest", [0, 0, 0.3]) { clear_cover(); rest(); }
    check("lid and cover", [0, 0, 0.1]) { lid(); up(-hair) clear_cover(); }

    check("lid, caps and lines of sight", [3, 0, 0]) {
        union() { lid(); caps(engraved = false); }
        lines_of_sight();
    }
}

module columns() for (i = [0:$children - 1]) translate([i * pitch, 0]) children(i);

module check(name, misplacement) {
    echo([pitch, name]);
    for (row = [0, 1]) translate([0, row * pitch]) intersection() {
        children(0);
        translate(misplacement * row) children(1);
    }
}

module shell() { lid(); base(); }

module soldered(with_display_socket = true) {
    if (with_display_socket) display_socket();
    solder_joints(); resistor(); switches(); buzzer(); jumper_pins(); jumpers();
    pi_socket(pins = false); standoffs(); board_screws(); rest_screws();
}

// One above the other, so that each display meets only its own rest.
module each_display() for (i = [0:len(displays) - 1]) up(i * 30) let ($model = displays[i]) children();

module all_rests() for (model = displays) rest(model);

// From lifted against the lid to pressed down.
module moving_caps() for (z = [cap_play - hair, -switch_travel]) up(z) caps(engraved = false);

// How far a cap's flange reaches from its centre in a direction.
function reach(name, direction) =
    flange.x + max([for (corner = cap_corners(name)) corner[0] * direction + corner[1]]);

// Pressed at a corner or an edge, a cap rocks on its plunger until the far side of its flange meets
// the lid, and then pushes the plunger down. It must not touch its hole then, or it could wedge.
// One cap of each size is tried, printed 0.1 mm too big all round.
module tilted_caps() for (name = ["ROLL", "UNDO", "1"], bearing = [0:45:359]) {
    towards = [cos(bearing), sin(bearing)];
    far = reach(name, -towards);
    angle = atan((cap_play + switch_travel) / (far + plunger / 2 * (abs(towards.x) + abs(towards.y))));
    middle = guide_bottom + (guide_length - chamfer) / 2;
    translate([each key_at(name), middle + cap_play - far * sin(angle) - 5 * hair])
        rotate(angle, [-towards.y, towards.x, 0]) up(-middle)
            cap(name, engraved = false, oversize = 0.1);
}

// From where they leave the cover, which bends them. The lit area may be 1 mm from its place.
module lines_of_sight() for (model = displays, eye = eyes) {
    towards = [eye.x, eye.y * cos(tilt) + eye.z * sin(tilt), eye.z * cos(tilt) - eye.y * sin(tilt)]
        + [display_at.x, front, table_z(front)] - [each display_at - [0, model[4]], glass_top];
    across = [towards.x, towards.y];
    slant = atan(norm(across) / towards.z);
    shift = cover_gap * tan(slant) + cover.z * tan(asin(sin(slant) / 1.5));
    at_pixels(model) translate(across / norm(across) * shift) hull() for (step = [0, 10 / towards.z])
        translate(towards * step) block(model[3] + [0, 2], cover_top, cover_top + hair);
}
