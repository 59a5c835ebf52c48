// The little that the C tests need of a framework. The first failure ends the program.
#ifndef PURVIEW_TESTS_C_CHECK_H
#define PURVIEW_TESTS_C_CHECK_H

#include <purview/purview.h>
#include <string.h>

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == PURVIEW_OK)
/// The call must give this code, and a message with these words in it.
#define REFUSED(code, words, call) CHECK((call) == (code) && strstr(purview_message(), words) != NULL)
#define INVALID(words, call) REFUSED(PURVIEW_INVALID_ARGUMENT, words, call)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define IDS(...) ((purview_ids){(const uint64_t[]){__VA_ARGS__}, COUNT(((const uint64_t[]){__VA_ARGS__}))})
#define NO_IDS ((purview_ids){NULL, 0})
#define RULE(...) PURVIEW_ARG(purview_rule, __VA_ARGS__)
#define RULES(...)                                       \
    .rules = (const purview_rule* const[]){__VA_ARGS__}, \
    .rule_count = COUNT(((const purview_rule* const[]){__VA_ARGS__}))

enum { ann = 1, bob = 2, ann_avatar = 10, bob_avatar = 11, wolf = 20, team = 7 };

void check_that(bool holds, const char* text, const char* file, int line);
bool same_ids(purview_ids first, purview_ids second);
/// Frees the result that it compares.
bool gave_ids(purview_ids* result, purview_ids expected);

/// Ann at x = 0 and Bob at 100, who see 30 units far, and a wolf at 20. It has been ticked once.
purview_engine* new_game(void);
const purview_report* tick(purview_engine* engine);
bool sees(const purview_engine* engine, purview_player_id player, purview_identity_id id);
/// Puts the identity under a new rule set of this one rule.
purview_rule_set_id set_rule(purview_engine* engine, purview_identity_id id, const purview_rule* rule);

#endif
