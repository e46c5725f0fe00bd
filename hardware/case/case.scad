// The printed parts. Sizes are in dimensions.scad, and positions come from the board.
include <dimensions.scad>

part = "assembled"; // [assembled, lid, base, caps, key-test, rest-1.54, rest-1.3, rest-0.96]

front = -apron - gap - wall;
// The table's depth below the board, at a given y.
function table_z(y) = seam - front_height - (y - front) * tan(tilt);

assert(
    lid_top - screw_length - 1 > table_z(min([for (hole = case_holes) hole.y])) + floor_thickness,
    "The front screws would pierce the floor: raise front_height or tilt."
);

if (part == "assembled") on_table() { lid(); base(); caps(); }
if (part == "lid") face_down() lid();
if (part == "base") on_table() base();
if (part == "caps") translate([0, 0, -switch_height]) caps();
if (part == "key-test") {
    face_down() key_test();
    translate([38, 0, -switch_height]) cap("ROLL");
}
for (model = displays) if (part == str("rest-", model[0])) rest(model);

module face_down() rotate([0, 180, 0]) translate([0, 0, -lid_top]) children();

// From the board's frame to the table's.
module on_table() rotate([tilt, 0, 0]) translate([0, -front, -table_z(front)]) children();

module above_table(height) translate([0, front, table_z(front)]) rotate([-tilt, 0, 0])
    block([500, 500], height, 200);

// The inside of the walls, grown by a margin.
module outline(margin = 0) translate([3, 3 - apron]) offset(r = 3 + gap + margin)
    square(board_size + [-6, apron + back_gap - 6]);

module outside(margin = 0) hull() for (side = [-1, 1])
    translate([side * (side_wall - wall), 0]) outline(wall + margin);

module lid() difference() {
    union() {
        difference() {
            hull() {
                slab(seam, lid_top - 1) outside();
                slab(seam, lid_top) outside(-0.9);
            }
            slab(seam - 1, headroom) outline();
            slab(seam - 1, seam + tongue.y + 0.3) outline(tongue.x + 0.2);
        }
        at_each(case_holes) rod(post_diameter, 0, headroom + 1);
        for (key = keys) translate(key[1]) cap_sleeve(key[0]);
        at_opening() block(cover + [3.2, 3.2, 0], cover_bottom + 0.4, headroom + 1);
    }
    for (key = keys) translate(key[1]) cap_hole(key[0]);
    at_each(case_holes) {
        rod(screw_clearance, -1, lid_top);
        translate([0, 0, lid_top - 2]) cylinder(d1 = 3, d2 = 7.2, h = 2.1);
    }
    at_opening() {
        block(cover + [0.8, 0.8, 0], 0, cover_top);
        // Bevelled, so that the edge hides no pixels from someone sitting low or to one side.
        hull() {
            block(opening, cover_top - 0.01, cover_top);
            block(opening + [2, 2] * cover_lip, lid_top, lid_top + 0.01);
        }
    }
    translate(buzzer_at) for (x = [-3, 0, 3]) translate([x, 0])
        block([1.4, x == 0 ? 11 : 8], headroom - 1, lid_top + 1);
}

module base() difference() {
    intersection() {
        above_table(0);
        union() {
            difference() {
                union() {
                    slab(-100, seam) outside();
                    slab(-100, seam + tongue.y) outline(tongue.x);
                }
                intersection() {
                    slab(-101, 0) outline();
                    above_table(floor_thickness);
                }
            }
            at_each(case_holes) rod(post_diameter, -100, -board_thickness);
        }
    }
    at_each(case_holes) rod(screw_pilot, lid_top - screw_length - 1, 0);
    // All three are open at the top, so that the base goes on over the Pi with its card in.
    on_pi() {
        translate([pi_power_x, -4]) block([plug.x + 1, 10], 0.8 - plug.y / 2, 20);
        translate([pi_usb_x, 0]) block([14, 2 * (gap + back_gap + wall - recess_wall)], -1.5, 20);
        translate([0, pi_card_y]) block([2 * (gap + side_wall - recess_wall), 14], -1.5, 20);
    }
}

// The centre and radius of each corner. The sharp one lets a cap in only the right way up.
function cap_corners(name) = [
    for (x = [-1, 1], y = [-1, 1]) let (radius = x < 0 && y > 0 ? 0.6 : 4)
        [[x * (cap_size(name).x / 2 - radius), y * (cap_size(name).y / 2 - radius)], radius]
];

module cap_outline(name, margin = 0) hull() for (corner = cap_corners(name))
    translate(corner[0]) circle(corner[1] + margin, $fn = 24);

module cap_sleeve(name) slab(guide_bottom, headroom + 1) cap_outline(name, cap_clearance + sleeve);

module cap_hole(name) {
    slab(guide_bottom - 1, lid_top + 1) cap_outline(name, cap_clearance);
    hull() {
        slab(lid_top - chamfer, lid_top) cap_outline(name, cap_clearance);
        slab(lid_top, lid_top + 1) cap_outline(name, cap_clearance + chamfer * 0.9);
    }
}

module legend(name) text(
    name, size = name == "ROLL" ? 5.4 : name == "UNDO" ? 3.3 : 8,
    font = font, halign = "center", valign = "center", $fn = 12
);

module cap(name, engraved = true, oversize = 0) difference() {
    top = lid_top + cap_proud;
    flange_top = guide_bottom - cap_play;
    union() {
        hull() {
            slab(switch_height, flange_top) cap_outline(name, -chamfer);
            slab(flange_top - flange.y, flange_top) cap_outline(name, flange.x);
        }
        hull() {
            slab(flange_top - 0.5, top - chamfer) cap_outline(name, oversize);
            slab(flange_top - 0.5, top) cap_outline(name, oversize - chamfer);
        }
    }
    if (engraved) slab(top - 0.6, top + 1) legend(name);
}

module caps(engraved = true) for (key = keys) translate(key[1]) cap(key[0], engraved);

// The lid round ROLL, on two legs that stand on the board.
module key_test() difference() {
    inside = cap_size("ROLL") + [2, 2] * (cap_clearance + sleeve + 0.1);
    union() {
        difference() {
            block(inside + [4, 1], 0, lid_top);
            block(inside + [0, 2], -1, headroom);
        }
        cap_sleeve("ROLL");
    }
    cap_hole("ROLL");
}

// The middle of each foam pad: under the two corners that the display's socket doesn't hold.
function pad_points(model) = [
    for (side = [-1, 1])
        display_at + [side * (model[1].x - foam.x) / 2, pins_inset - model[1].y + foam.y / 2]
];

// Two posts carry the display's free corners, and two walls hold the cover up against the lid.
module rest(model = displays[0]) difference() {
    thickness = 2.4;
    span = displays[0][1].x + 1.2 + thickness;
    foot_height = 4;
    foot_back = rest_holes[0].y + 3;  // J1's joints lie behind it
    foot_front = min(foot_back - 7, pad_points(model)[0].y - foam.y / 2);
    union() {
        translate([display_at.x, (foot_front + foot_back) / 2])
            block([span + thickness, foot_back - foot_front], 0, foot_height);
        for (pad = pad_points(model)) hull() {
            translate([pad.x, min(pad.y, foot_back - foam.y / 2)]) block(foam, 1, foot_height);
            translate(pad) block(foam, stack - foam.z - 1, stack - foam.z);
        }
        for (side = [-1, 1]) translate(display_at + [side * span / 2, -16.5])
            block([thickness, 29], 0, cover_bottom - 0.2);
    }
    // M2.5 screws cut their own thread.
    at_each(rest_holes) rod(2.2, -1, stack);
    // A pointed arch over J1's joints.
    translate([header_pin_1.x, header_pin_1.y - 1.27]) hull() {
        block([60, 6.6], -1, 2.2);
        block([60, 0.01], -1, 5.8);
    }
}
