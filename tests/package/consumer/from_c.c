// Fails unless a player comes to see what it owns, through the installed C interface.
#include <purview/purview.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    purview_engine* engine = NULL;
    const purview_report* report = NULL;
    const purview_player_id player = 1;
    bool sees = false;
    const bool ran =
        purview_create(NULL, &engine) == PURVIEW_OK && purview_add_player(engine, player, NULL) == PURVIEW_OK &&
        purview_spawn(engine, 10, PURVIEW_ARG(purview_spawn_options, .owner = &player)) == PURVIEW_OK &&
        purview_tick(engine, &report) == PURVIEW_OK && purview_sees(engine, player, 10, &sees) == PURVIEW_OK;
    purview_destroy(engine);
    if (ran && sees) return EXIT_SUCCESS;
    puts(ran ? "The player does not see what it owns" : "A call was refused");
    return EXIT_FAILURE;
}
