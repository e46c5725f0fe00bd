// Every size that a maker may want to change, in millimetres.
// x runs to the right and y to the back, along the board. z = 0 is the board's top face.
include <board.scad>

// The case
tilt = 15;          // degrees, towards the players
wall = 2.4;
side_wall = 5;      // thick enough to hide the end of the card
recess_wall = 1.4;  // what is left of a wall behind a recess
roof = 2;
floor_thickness = 1.6;
gap = 0.5;          // between the board and the walls
back_gap = 1.2;     // more at the back, where the Pi's sockets stand proud of it
apron = 24;         // lid in front of the board, for the key guide
seam = -6;          // where lid and base meet: above the Pi's sockets, so they need no bridges
front_height = 4;   // of the base
tongue = [1, 2];    // width and height of the rim that locates the lid

// The screws: 3 x 30, countersunk
screw_length = 30;
screw_pilot = 2.5;
screw_clearance = 3.3;
post_diameter = 8;

// The keys
switch_height = 7.3;  // board to the top of the plunger
switch_travel = 0.5;
plunger = 3.8;        // the side of its square top
cap_clearance = 0.4;  // on each side; raise it if caps stick
cap_play = 0.5;       // how far a cap can lift off its switch
cap_proud = 2.4;      // above the lid
flange = [1.4, 1.2];  // width and height of the rim that keeps a cap in
guide_length = 5;     // of a cap's hole: short, so that a tilted cap can't wedge in it
sleeve = 1.8;         // the wall round that hole
chamfer = 0.5;        // on a cap's top edge and its hole's, where a first layer would bulge
function cap_size(name) = name == "ROLL" ? [26, 32] : name == "UNDO" ? [18, 12] : [14, 14];

// The display. Each row: inches, module, glass, lit area, and how far the lit area's centre lies
// from the row of pins. That last figure differs between makers. The first row has that of
// Osptek's ODM154, and the others are estimates.
displays = [
    ["1.54", [42.4, 38], [42.04, 27.22], [35.05, 17.52], 15.15],
    ["1.3", [35.4, 33.5], [34.5, 23], [29.42, 14.7], 13.2],
    ["0.96", [27.3, 27.8], [26.7, 19.26], [21.74, 10.86], 10.5],
];
display_shift = 0;      // how much further from its pins your display's lit area lies
pins_inset = 1.8;       // from a module's top edge to its row of pins
display_thickness = 3;  // from the back of its board to the front of its glass
back_parts = 2.5;       // how tall the parts on its back are
bare_corner = 5;        // the square round each mounting hole that has none
socket_height = 8.5;
header_height = 2.5;    // the plastic of a pin header
foam = [4, 4, 2];       // a pad under each of the display's free corners

// The lid's opening, and the clear cover behind it
opening = [46, 24];
opening_offset = 16;    // from the row of pins to its centre: a little towards the players
cover = [50, 30, 2];
cover_gap = 1;          // above the glass, so that the cover can bend without touching it
cover_lip = 1.2;        // the lid above the cover

// The Pi Zero as on its mechanical drawing: seen from above with the header at the top,
// measured from the bottom left corner.
pi_size = [65, 30, 1.4];
pi_pin_1 = [8.37, 25.23];
pi_hdmi_x = 12.4;
pi_usb_x = 41.4;
pi_power_x = 54;
pi_usb_proud = 1.8;   // beyond the Pi's edge, as in KiCad's footprint
pi_card_y = 16.9;
pi_card_proud = 2.5;
plug = [12, 8.5];     // the largest micro-USB plug body allowed for

// Derived
stack = socket_height + header_height;
glass_top = stack + display_thickness;
cover_bottom = glass_top + cover_gap;
cover_top = cover_bottom + cover.z;
lid_top = cover_top + cover_lip;
headroom = lid_top - roof;
guide_bottom = lid_top - guide_length;
pi_top = -board_thickness - stack;
font = "DejaVu Sans:style=Bold";
$fn = 32;

// Puts its children, drawn as on the Pi's drawing, where J1 holds the Pi.
module on_pi() {
    along = header_pin_39 - header_pin_1;
    translate([each header_pin_1, pi_top]) rotate(atan2(along.y, along.x))
        translate(-pi_pin_1) children();
}

module at_opening() translate(display_at - [0, opening_offset + display_shift]) children();

function key_at(name) = [for (key = keys) if (key[0] == name) key[1]][0];

module at_each(points) for (point = points) translate(point) children();

// A block that is centred in x and y, between two heights.
module block(size, from, to) translate([-size.x / 2, -size.y / 2, from])
    cube([size.x, size.y, to - from]);

module rod(diameter, from, to) translate([0, 0, from]) cylinder(d = diameter, h = to - from);

module up(z) translate([0, 0, z]) children();

module slab(from, to) translate([0, 0, from]) linear_extrude(to - from, convexity = 6) children();
