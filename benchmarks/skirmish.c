/* The fight of scenarios/skirmish.toml with every number built in: a ceiling for an engine that reads its rules.
 * Usage: skirmish BATTLES. Prints the seconds, actions and rounds that they took in all. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 4, ALL = 2 * SIDE, WIDTH = 16, HEIGHT = 12 };
enum { HP = 32, AC = 15, TO_HIT = 5, DIE = 10, STRENGTH = 2, SPEED = 6, POINTS = 3, MAX_ROUNDS = 100 };

typedef struct { int x, y, hp, team, initiative; } Fighter;

static uint64_t state = 7, actions;
static Fighter fighters[ALL];
static char taken[HEIGHT][WIDTH];

/* SplitMix64, scaled without rejection: the bias is under 2^-27. */
static int roll(int faces) {
    uint64_t z = state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return 1 + (int)((z >> 32) * faces >> 32);
}

static int distance(int x, int y, const Fighter *to) {
    int across = abs(to->x - x), down = abs(to->y - y);
    return across > down ? across : down;
}

static Fighter *nearest_enemy(const Fighter *self) {
    Fighter *nearest = NULL, *enemies = fighters + (self->team ? 0 : SIDE);
    int least = WIDTH + HEIGHT;
    for (Fighter *enemy = enemies; enemy < enemies + SIDE; enemy++) {
        int far = distance(self->x, self->y, enemy);
        if (enemy->hp > 0 && far < least) least = far, nearest = enemy;
    }
    return nearest;
}

/* Straight at the target, or to either side of a creature in the way. Returns whether it moved. */
static int step(Fighter *self, const Fighter *target) {
    int dx = (target->x > self->x) - (target->x < self->x), dy = (target->y > self->y) - (target->y < self->y);
    int ways[3][2] = {{dx, dy}, {dx ? dx : 1, dx && dy ? 0 : dy ? dy : 1}, {dx && dy ? 0 : dx ? dx : -1, dy ? dy : -1}};
    for (int way = 0; way < 3; way++) {
        int x = self->x + ways[way][0], y = self->y + ways[way][1];
        if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || taken[y][x]) continue;
        taken[self->y][self->x] = 0;
        taken[self->y = y][self->x = x] = 1;
        return 1;
    }
    return 0;
}

static void take_turn(Fighter *self, int standing[2]) {
    for (int points = POINTS, steps = SPEED; points && standing[!self->team]; actions++) {
        Fighter *target = nearest_enemy(self);
        if (distance(self->x, self->y, target) == 1) {
            points--;
            if (roll(20) + TO_HIT >= AC && (target->hp -= roll(DIE) + STRENGTH) <= 0) {
                taken[target->y][target->x] = 0;
                standing[target->team]--;
            }
        } else if (!steps) {
            points--, steps = SPEED;
        } else {
            for (; steps && distance(self->x, self->y, target) > 1; steps--)
                if (!step(self, target)) return;
        }
    }
}

static int fight(void) {
    Fighter *order[ALL];
    int standing[2] = {SIDE, SIDE}, rounds = 0;
    for (int id = 0; id < ALL; id++) {
        int team = id / SIDE, place = id;
        fighters[id] = (Fighter){team ? 14 : 1, 2 + 2 * (id % SIDE), HP, team, 64 * roll(20) + roll(63)};
        taken[fighters[id].y][fighters[id].x] = 1;
        for (; place && order[place - 1]->initiative < fighters[id].initiative; place--) order[place] = order[place - 1];
        order[place] = fighters + id;
    }
    for (; standing[0] && standing[1] && rounds < MAX_ROUNDS; rounds++)
        for (int place = 0; place < ALL; place++)
            if (order[place]->hp > 0) take_turn(order[place], standing);
    for (int id = 0; id < ALL; id++) taken[fighters[id].y][fighters[id].x] = 0;
    return rounds;
}

int main(int count, char **words) {
    struct timespec start, end;
    unsigned long long rounds = 0;
    if (count != 2) return 2;
    timespec_get(&start, TIME_UTC);
    for (long left = atol(words[1]); left > 0; left--) rounds += fight();
    timespec_get(&end, TIME_UTC);
    double seconds = (double)(end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec) / 1e9;
    printf("%.9f %llu %llu\n", seconds, (unsigned long long)actions, rounds);
    return 0;
}
