/* The network that rates a position, as in companion/robot/network.py, and how it learns. */
#pragma once
#include <math.h>
#include <string.h>

#include "table.h"

enum { WINDOW_FEATURES = 31, OWN_FEATURES = 35, UNITS = 32 };

typedef struct {
    float window[WINDOW_FEATURES][UNITS], context[OWN_FEATURES][UNITS];
    float own[OWN_FEATURES][UNITS], pooled[UNITS][UNITS], out[UNITS], bias;
} Layers;

enum { WEIGHTS = sizeof(Layers) / sizeof(float) };

typedef union {
    Layers layers;
    float flat[WEIGHTS];
} Network;

typedef struct {
    float window[WINDOWS - 1][WINDOW_FEATURES], own[OWN_FEATURES];
} Position;

/* Left alone, GCC unrolls such a loop in full before it can make vector operations of it. */
#define EACH_UNIT(j) _Pragma("GCC unroll 4") EACH(j, UNITS)

static Network network;

static float relu(float x) { return x > 0 ? x : 0; }

/* An S-curve from a square root, which rounds the same on every machine, unlike exp. */
static float squash(float x) { return .5f + .5f * x / sqrtf(4 + x * x); }

static void add_layer(float *restrict sums, const float *in, int n, const float rows[][UNITS]) {
    EACH(i, n) EACH_UNIT(j) sums[j] += in[i] * rows[i][j];
}

static void add_window(float *sums, const float *features, const float *context) {
    float units[UNITS];
    memcpy(units, context, sizeof units);
    add_layer(units, features, WINDOW_FEATURES, network.layers.window);
    EACH_UNIT(j) units[j] = relu(units[j]);
    add_layer(sums, units, UNITS, network.layers.pooled);
}

/* Added by halves, which is quicker than one by one. This overwrites the terms. */
static float add_up(float *terms) {
    EACH(j, UNITS / 2) terms[j] += terms[j + UNITS / 2];
    EACH(j, UNITS / 4) terms[j] += terms[j + UNITS / 4];
    EACH(j, UNITS / 8) terms[j] += terms[j + UNITS / 8];
    float total = 0;
    EACH(j, UNITS / 8) total += terms[j];
    return total;
}

static float rating(const float *sums) {
    float terms[UNITS];
    EACH_UNIT(j) terms[j] = relu(sums[j]);
    EACH_UNIT(j) terms[j] *= network.layers.out[j];
    return network.layers.bias + add_up(terms);
}

static void add_outer(float (*restrict rows)[UNITS], const float *in, int n, const float *errors) {
    EACH(i, n) EACH_UNIT(j) rows[i][j] += in[i] * errors[j];
}

static void add_gradient(Layers *gradient, const Position *p, float target) {
    const Layers *net = &network.layers;
    float units[WINDOWS - 1][UNITS], context[UNITS] = {0}, pooled[UNITS] = {0}, sums[UNITS] = {0};
    add_layer(context, p->own, OWN_FEATURES, net->context);
    EACH(w, WINDOWS - 1) {
        memcpy(units[w], context, sizeof context);
        add_layer(units[w], p->window[w], WINDOW_FEATURES, net->window);
        EACH_UNIT(j) pooled[j] += relu(units[w][j]);
    }
    add_layer(sums, p->own, OWN_FEATURES, net->own);
    add_layer(sums, pooled, UNITS, net->pooled);

    float error = squash(rating(sums)) - target, at_sums[UNITS], at_pooled[UNITS] = {0};
    gradient->bias += error;
    EACH_UNIT(j) {
        gradient->out[j] += error * relu(sums[j]);
        at_sums[j] = (sums[j] > 0) * error * net->out[j];
    }
    add_outer(gradient->own, p->own, OWN_FEATURES, at_sums);
    add_outer(gradient->pooled, pooled, UNITS, at_sums);
    EACH(i, UNITS) {
        float terms[UNITS];
        EACH_UNIT(j) terms[j] = at_sums[j] * net->pooled[i][j];
        at_pooled[i] = add_up(terms);
    }
    float at_context[UNITS] = {0};
    EACH(w, WINDOWS - 1) {
        float at_units[UNITS];
        EACH_UNIT(j) at_units[j] = (units[w][j] > 0) * at_pooled[j];
        add_outer(gradient->window, p->window[w], WINDOW_FEATURES, at_units);
        EACH_UNIT(j) at_context[j] += at_units[j];
    }
    add_outer(gradient->context, p->own, OWN_FEATURES, at_context);
}

static void adam_step(const Network *gradient, float rate) {
    static float mean[WEIGHTS], square[WEIGHTS];
    EACH(i, WEIGHTS) {
        float g = gradient->flat[i];
        mean[i] = .9f * mean[i] + .1f * g + 1e-20f; /* the constants keep off slow subnormals */
        square[i] = .995f * square[i] + .005f * g * g + 1e-20f;
        network.flat[i] -= rate * mean[i] / (sqrtf(square[i]) + 1e-3f);
    }
}
