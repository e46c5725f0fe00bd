/* The strong inmate's turn, as in companion/robot/features.py and _strong.py. */
#pragma once
#include "network.h"

enum { MOST = 5, CHANGES = 2 * MOST + 1 };

typedef struct {
    int of[WINDOWS];
} Change;

typedef struct {
    const Table *table;
    int seat, own, face, order[WINDOWS];
    Suspicion suspicion;
    float aims[ANYWHERE], open, aimless, all_blunt;
    /* A blunt rival is one who aims at the weakest window. */
    float holds[SEATS][WINDOWS], blunt_holder[WINDOWS], blunt_others[WINDOWS];
    float image[WINDOWS][CHANGES], context[CHANGES][UNITS];
    Change best;
    float best_rating;
    bool known[CHANGES][WINDOWS][CHANGES];
    float (*shares)[WINDOWS][CHANGES][UNITS];
} Search;

static float ramp(int x, int top) { return (float)max(0, min(x, top)) / top; }

static int taken_after(const Search *s, int window, int change) {
    return s->table->profile[s->seat].taken[window] + max(0, -change);
}

static float looks(const Search *s, int window) {
    const double *odds = s->table->profile[s->seat].cards[window];
    return odds[OPEN] + odds[MIXED] + odds[FEINTING] + odds[AIMLESS];
}

/* Roughly the odds that the table would give for a window being the learner's, after `change`. */
static float looks_after(const Search *s, int window, int change) {
    double total = 0;
    EACH(m, MANNERS) {
        double odds = s->table->profile[s->seat].cards[window][m];
        EACH(bar, s->face) odds *= bar < -change ? TAKES_OWN[m] : .4 * (1 - TAKES_OWN[m]);
        EACH(bar, change) odds *= 4 * LOADS_OWN[m];
        total += odds;
    }
    return total;
}

static void window_features(const Search *s, int w, int change, int own_change, float *out) {
    const Table *t = s->table;
    int bars = t->bars[w] + change, gap = bars - t->bars[s->own] - own_change;
    int taken = taken_after(s, w, change), lead = taken - taken_after(s, s->own, own_change);
    int dug = dug_by_rivals(t, s->seat, w);
    int dug_lead = lead + dug - dug_by_rivals(t, s->seat, s->own);
    float held = s->suspicion.held[w], reach = ramp(6 - bars, 5);
    bool cleared = t->passed[s->seat][w];
    float image = s->image[w][change + MOST], own_image = s->image[s->own][own_change + MOST];
    float lure = image / (image + own_image), shelter = !t->unheld[w] * ramp(1 - gap, 4);
    float features[WINDOW_FEATURES] = {
        1, 2 * ramp(bars, 20) - 1, reach, bars <= 5, t->unheld[w],
        held, held * reach, 2 * held * ramp(12 - bars, 12), s->suspicion.wait[w] / 3,
        gap < 0, gap == 0, ramp(gap, 5), ramp(-gap, 5),
        2 * ramp(taken, 12), lead > 0, lead == 0 && taken > 0, ramp(lead, 5),
        cleared, !cleared && lead > 0, !cleared * (1 - held) * ramp(lead + 1, 3), looks(s, w),
        2 * ramp(dug, 12), dug_lead > 0, ramp(dug_lead, 5),
        s->holds[0][w], s->holds[t->players - 2][w], 2 * s->blunt_holder[w],
        shelter * (1 - s->holds[0][w]), 2 * shelter * s->blunt_others[w],
        lure, !t->unheld[w] * lure * ramp(4 - gap, 8),
    };
    memcpy(out, features, sizeof features);
}

static void own_features(const Search *s, int change, float *out) {
    const Table *t = s->table;
    int bars = t->bars[s->own] + change, taken = taken_after(s, s->own, change);
    EACH(i, 12) *out++ = bars <= i + 1;
    *out++ = 2 * ramp(bars, 20) - 1;
    EACH(i, 4) *out++ = t->players == i + 2;
    *out++ = taken == 0;
    *out++ = ramp(taken, 3);
    *out++ = 2 * ramp(taken, 12);
    *out++ = 2 * ramp(dug_by_rivals(t, s->seat, s->own), 12);
    *out++ = looks(s, s->own);
    *out++ = s->open;
    *out++ = s->aimless;
    EACH(aim, ANYWHERE) *out++ = 3 * s->aims[aim] - 1;
    EACH(aim, ANYWHERE) *out++ = 3 * t->profile[(s->seat + 1) % t->players].aims[aim] - 1;
    *out++ = 3 * s->all_blunt;
    *out++ = change > 0;
    *out++ = ramp(-change, 5);
}

static void describe(const Search *s, Change c, Position *p) {
    int row = 0;
    EACH(w, WINDOWS)
        if (w != s->own) window_features(s, w, c.of[w], c.of[s->own], p->window[row++]);
    own_features(s, c.of[s->own], p->own);
}

static float rate(Search *s, Change c) {
    float sums[UNITS] = {0};
    int own_change = c.of[s->own];
    float *context = s->context[own_change + MOST], features[WINDOW_FEATURES + OWN_FEATURES];
    EACH(i, WINDOWS) {
        int w = i == 0 ? s->own : i - (i <= s->own); /* own first: it sets the context */
        float *share = s->shares[own_change + MOST][w][c.of[w] + MOST];
        bool *known = &s->known[own_change + MOST][w][c.of[w] + MOST];
        if (!*known) {
            *known = true;
            memset(share, 0, sizeof sums);
            if (w == s->own) {
                own_features(s, own_change, features);
                add_layer(share, features, OWN_FEATURES, network.layers.own);
                add_layer(context, features, OWN_FEATURES, network.layers.context);
            } else {
                window_features(s, w, c.of[w], own_change, features);
                add_window(share, features, context);
            }
        }
        EACH_UNIT(j) sums[j] += share[j];
    }
    return rating(sums);
}

static int spare_bars(const Table *t, int w) { return t->bars[w] - !t->unheld[w]; }

/* Try every way to add (`sign` 1) or take (-1) `left` more bars. */
static void spread(Search *s, Change c, int from, int left, int sign) {
    if (!left) {
        float r = rate(s, c);
        if (r > s->best_rating) s->best_rating = r, s->best = c;
        return;
    }
    for (int i = from; i < WINDOWS; i++) {
        int w = s->order[i];
        Change next = c;
        next.of[w] += sign;
        if (c.of[w] * sign >= 0 && -next.of[w] <= spare_bars(s->table, w))
            spread(s, next, i, left - 1, sign);
    }
}

static Change without(Change c, int sign) {
    EACH(w, WINDOWS) if (c.of[w] * sign > 0) c.of[w] = 0;
    return c;
}

static void search(Search *s, const Table *t, int seat, int face) {
    static float shares[CHANGES][WINDOWS][CHANGES][UNITS];
    *s = (Search){t, seat, t->card[seat], face, .best_rating = -INFINITY, .shares = shares};
    shuffled(s->order, WINDOWS);
    s->suspicion = suspect(t, seat);
    EACH(w, WINDOWS)
        for (int change = -face; change < face; change++)
            s->image[w][change + MOST] = looks_after(s, w, change);
    s->all_blunt = 1;
    EACH(place, t->players - 1) {
        const Profile *p = &t->profile[(seat + 1 + place) % t->players];
        s->all_blunt = fminf(s->all_blunt, p->aims[AT_WEAKEST]);
        EACH(aim, ANYWHERE) s->aims[aim] += p->aims[aim] / (t->players - 1);
        EACH(card, WINDOWS) {
            float *holds = &s->holds[place][card];
            EACH(m, MANNERS) *holds += p->cards[card][m];
            s->blunt_holder[card] += *holds * p->aims[AT_WEAKEST];
            s->blunt_others[card] += (1 - *holds) * p->aims[AT_WEAKEST] / (t->players - 1);
            s->open += p->cards[card][OPEN] / (t->players - 1);
            s->aimless += p->cards[card][AIMLESS] / (t->players - 1);
        }
    }
    s->best.of[s->own] = -face;
    spread(s, s->best, 0, face - 1, 1);
    spread(s, without(s->best, -1), 0, face, -1);
    if (s->best.of[s->own] != -face) spread(s, without(s->best, 1), 0, face - 1, 1);
}

/* The best change with its sources or its targets drawn afresh, so that other plans get tried. */
static Change explore(const Search *s) {
    int w = below(WINDOWS), bars = 1 + below(s->face);
    Change c = s->best;
    if (below(3) && c.of[w] <= 0 && c.of[s->own] <= 0 && spare_bars(s->table, w) >= bars) {
        c = without(c, -1);
        c.of[w] -= bars;
        c.of[s->own] -= s->face - bars;
    } else if (c.of[w] >= 0) {
        c = without(c, 1);
        c.of[w] = s->face - 1;
    }
    return c;
}

/* Use up one source (`sign` -1) or target (1) of a change. */
static int next_window(const Search *s, Change *c, int sign) {
    int i = 0;
    while (c->of[s->order[i]] * sign <= 0) i++;
    c->of[s->order[i]] -= sign;
    return s->order[i];
}
