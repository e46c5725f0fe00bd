/* Train the strong inmate's network by TD(lambda), and print companion/robot/_weights.txt.
 * docs/robots.md has the command. This is C because Python would play these games for days. */
#include <stdio.h>

#include "game.h"

enum { SEED = 1, GAMES = 7000000, MEMORY = 1 << 14, BATCH = 256, NEW_PER_BATCH = 128 };
static const float LAMBDA = .6f, EXPLORING = .1f, FIRST_RATE = 3e-3f, SCALE = 10000;

static Position positions[MEMORY];
static float targets[MEMORY];
static long remembered;

static void remember(const Record *record, int winner) {
    float target[SEATS] = {0};
    target[winner] = 1;
    for (int i = record->length - 1; i >= 0; i--) {
        const Turn *turn = &record->turns[i];
        positions[remembered % MEMORY] = turn->position;
        targets[remembered++ % MEMORY] = target[turn->seat] -= turn->luck;
        /* What followed an exploring turn says nothing about the turns before it. */
        float kept = turn->explored ? 0 : LAMBDA;
        target[turn->seat] = kept * target[turn->seat] + (1 - kept) * turn->best_chance;
    }
}

static void spar(float gullible) {
    static const int PLAYERS[] = {2, 3, 3, 3, 3, 3, 3, 4, 4, 5};
    static Record record;
    Table table = new_table(PLAYERS[below(10)]);
    if (!below(25)) scramble(&table);
    bool diggers = uniform() < .22f * (1 - gullible), plain = below(5) < 3, alike = !below(6);
    Partner partners[SEATS];
    EACH(seat, table.players) {
        if (diggers) partners[seat] = plain_partner(WEAKEST);
        else if (plain) partners[seat] = draw_plain_partner(gullible);
        else partners[seat] = alike && seat ? partners[0] : draw_partner(gullible);
    }
    partners[below(table.players)].digging = LEARNER;
    int winner = play(&table, partners, EXPLORING, &record);
    remember(&record, winner);
}

static void print_rows(const char *title, const float *weights, int rows, int columns) {
    printf("# %s\n", title);
    EACH(i, rows * columns)
        printf("%ld%c", lrintf(weights[i] * SCALE), (i + 1) % columns ? ' ' : '\n');
}

int main(void) {
    chance_state = SEED;
    EACH(i, WEIGHTS) network.flat[i] = .4f * (uniform() - .5f);
    long learned = MEMORY;
    EACH(game, GAMES) {
        /* A feint pays only if kept up. With no easy marks at first, it is never learned. */
        spar(fmaxf(0, 1 - 3.f * game / GAMES));
        for (; learned < remembered; learned += NEW_PER_BATCH) {
            Network gradient = {0};
            EACH(i, BATCH) {
                int k = below(MEMORY);
                add_gradient(&gradient.layers, &positions[k], targets[k]);
            }
            adam_step(&gradient, FIRST_RATE * (GAMES - game) / GAMES);
        }
    }
    /* The bias is left out: it adds the same to every plan's rating. */
    const float *next = network.flat;
    printf("# Written by benchmarks/arena/training/train.c, in ten-thousandths.\n");
    print_rows("A row for each feature of another window", next, WINDOW_FEATURES, UNITS);
    next += WINDOW_FEATURES * UNITS;
    print_rows("The same layer: a row for each feature of its own", next, OWN_FEATURES, UNITS);
    next += OWN_FEATURES * UNITS;
    print_rows("The second layer: a row for each feature of its own", next, OWN_FEATURES, UNITS);
    next += OWN_FEATURES * UNITS;
    print_rows("A row for each unit of the first layer", next, UNITS, UNITS);
    print_rows("The output", network.layers.out, 1, UNITS);
}
