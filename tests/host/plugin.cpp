// A game's plugin, which links the static library. This keeps the calls that its host looks up.
#include "purview/purview.h"

extern "C" void play_in_plugin(purview_engine** engine, const purview_report** report) {
    purview_create(nullptr, engine);
    purview_add_player(*engine, 1, nullptr);
    purview_spawn(*engine, 1, nullptr);
    purview_tick(*engine, report);
}
