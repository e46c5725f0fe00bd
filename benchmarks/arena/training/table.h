/* A game, and what its steps say about each seat. Seats and windows count from 0.
 * The profiles follow companion/robot/profiles.py, and `suspect` follows _suspicion.py. */
#pragma once
#include <stdbool.h>

#include "chance.h"

enum { WINDOWS = 6, SEATS = 5, BOX = -1 };
enum { OPEN, MIXED, FEINTING, AIMLESS, MANNERS };
enum { AT_WEAKEST, AT_MOST_DUG, AT_FAVOURITE, AT_THREAT, ANYWHERE, AIMS };

static const double MANNER_PRIOR[] = {.6, .2, .15, .05};
static const double TAKES_OWN[] = {.97, .55, .05, .17};
static const double LOADS_OWN[] = {.003, .02, .03, .18};
static const double MISSES_WIN[] = {.005, .02, .02, .9};
static const double AIM_PRIOR[] = {.3, .1, .25, .25, .1};

typedef struct {
    int taken[WINDOWS];
    double cards[WINDOWS][MANNERS], aims[AIMS];
} Profile;

typedef struct {
    int players, bars[WINDOWS], card[SEATS], turns[SEATS];
    bool unheld[WINDOWS], passed[SEATS][WINDOWS];
    Profile profile[SEATS];
} Table;

typedef struct {
    double held[WINDOWS], wait[WINDOWS];
} Suspicion;

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }

static int dug_by_rivals(const Table *t, int seat, int window) {
    int dug = 0;
    EACH(rival, t->players) if (rival != seat) dug += t->profile[rival].taken[window];
    return dug;
}

static void first_impression(Profile *p) {
    EACH(card, WINDOWS) EACH(m, MANNERS) p->cards[card][m] = MANNER_PRIOR[m] / WINDOWS;
    EACH(aim, AIMS) p->aims[aim] = AIM_PRIOR[aim];
}

static void drift(Profile *p) {
    EACH(card, WINDOWS) {
        double *odds = p->cards[card], total = 0, ended = .2 * odds[FEINTING];
        EACH(m, MANNERS) total += odds[m];
        odds[FEINTING] -= ended;
        odds[OPEN] += ended;
        EACH(m, MANNERS) odds[m] = .97 * odds[m] + (.03 * total + 1e-7) * MANNER_PRIOR[m];
    }
    EACH(aim, AIMS) p->aims[aim] = .97 * p->aims[aim] + .03 * AIM_PRIOR[aim];
}

static void weigh_cards(Table *t, int seat, int source, int target, int owed) {
    Profile *p = &t->profile[seat];
    double total = 0;
    int taken = 0;
    EACH(w, WINDOWS) taken += p->taken[w];
    EACH(card, WINDOWS) {
        double habit = (p->taken[source] + .5) / (taken - p->taken[card] + 2.5);
        int left = t->bars[card] - (card == source) + (card == target);
        EACH(m, MANNERS) {
            double fit = TAKES_OWN[m];
            if (card != source) fit = (1 - fit) * (m == AIMLESS ? .2 : habit);
            if (target == card) fit *= LOADS_OWN[m];
            else if (target != BOX) fit *= (1 - LOADS_OWN[m]) / (card == source ? 5 : 4);
            if (t->bars[card] <= owed && owed <= left) fit *= MISSES_WIN[m];
            total += p->cards[card][m] *= fit;
        }
    }
    EACH(card, WINDOWS) EACH(m, MANNERS) p->cards[card][m] /= total;
}

static void weigh_aims(Table *t, int seat, int source, int target) {
    bool favourite[WINDOWS] = {0};
    double threat[WINDOWS] = {0};
    EACH(rival, t->players) if (rival != seat) {
        int most = 1, taken[WINDOWS];
        EACH(w, WINDOWS) {
            bool possible = w != source && !t->unheld[w] && !t->passed[rival][w];
            taken[w] = possible * t->profile[rival].taken[w];
            EACH(m, MANNERS) threat[w] += t->profile[rival].cards[w][m];
            most = max(most, taken[w]);
        }
        EACH(w, WINDOWS) favourite[w] |= taken[w] == most;
    }
    double threats = 0;
    EACH(w, WINDOWS) if (w != source && !t->unheld[w]) {
        EACH(bar, t->bars[w]) threat[w] *= .7;
        threat[w] *= threat[w];
        threats += threat[w] *= threat[w];
    }
    double *aims = t->profile[seat].aims, total = aims[ANYWHERE] *= .2;
    total += aims[AT_THREAT] *= .02 + (t->unheld[target] ? 0 : .9 * threat[target] / threats);
    EACH(aim, AT_THREAT) {
        int first = 1000, ties = 0, chosen = 1001;
        EACH(w, WINDOWS) if (w != source && !t->unheld[w]) {
            int rank = aim == AT_MOST_DUG ? -dug_by_rivals(t, seat, w) : t->bars[w];
            if (aim == AT_FAVOURITE && favourite[w]) rank -= 100;
            if (rank < first) first = rank, ties = 0;
            ties += rank == first;
            if (w == target) chosen = rank;
        }
        total += aims[aim] *= .02 + (chosen == first ? .9 / ties : 0);
    }
    EACH(aim, AIMS) aims[aim] /= total;
}

/* Return the weight of all deals to the rivals from `place` on, and add each to `s`. */
static double deal(double fit[][WINDOWS], int rivals, int place, int used, double odds,
                   Suspicion *s) {
    if (place >= min(rivals, SEATS)) return odds;
    double total = 0;
    EACH(w, WINDOWS) if (!(used >> w & 1)) {
        double weight = deal(fit, rivals, place + 1, used | 1 << w, odds * fit[place][w], s);
        s->held[w] += weight;
        s->wait[w] += weight * place;
        total += weight;
    }
    return total;
}

static Suspicion suspect(const Table *t, int seat) {
    double fit[SEATS][WINDOWS] = {0};
    EACH(place, t->players - 1) EACH(w, WINDOWS) EACH(m, MANNERS)
        fit[place][w] += t->profile[(seat + 1 + place) % t->players].cards[w][m];
    int used = 1 << t->card[seat];
    EACH(w, WINDOWS) used |= t->unheld[w] << w;
    Suspicion s = {0};
    double total = deal(fit, t->players - 1, 0, used, 1, &s);
    EACH(w, WINDOWS) s.held[w] /= total, s.wait[w] /= total;
    return s;
}

/* Carry one bar. Return the seat that this lets out, or -1. */
static int carry(Table *t, int seat, int source, int target, int owed) {
    weigh_cards(t, seat, source, target, owed);
    if (target != BOX) {
        weigh_aims(t, seat, source, target);
        t->bars[target]++;
    }
    t->profile[seat].taken[source]++;
    if (--t->bars[source]) return -1;
    EACH(holder, t->players) if (t->card[holder] == source) return holder;
    t->unheld[source] = true;
    return -1;
}
