// Between them, these call every function of the header and check what it did.
#ifndef PURVIEW_TESTS_C_CALLS_H
#define PURVIEW_TESTS_C_CALLS_H

#include "check.h"

/// Gives the test a `new_game`, and checks the engine afterwards.
void play(void (*test)(purview_engine* engine));

void test_world(void);
void test_rules(void);
void test_shapes(void);
void test_occluders(void);
void test_sight(void);
void test_operations(void);
void test_updates(void);

#endif
