// The table of fields for the records of a snapshot that are no commands.
#pragma once

#include "record/fields.hpp"
#include "record/snapshot.hpp"

namespace purview::record {

void fields(auto& form, saved::Clock& clock) { form.required("ticks", clock.ticks); }
void fields(auto& form, saved::Rules& rules) { fields(form.required("id", rules.id), rules.rule_set); }
void fields(auto& form, saved::NextRuleSet& next) { form.required("id", next.id); }
void fields(auto& form, saved::Arrivals& arrivals) { form.optional("ids", arrivals.ids); }
void fields(auto& form, saved::Unreported& unreported) { form.optional("ids", unreported.ids); }
void fields(auto& form, saved::Despawns& despawns) { form.optional("all", despawns.all); }
void fields(auto& form, saved::Life& life) { form.required("id", life.id).optional("despawned", life.despawned, 0U); }
void fields(auto& form, saved::Despawn& despawn) { form.required("id", despawn.id).required("object", despawn.object); }

void fields(auto& form, saved::CameraZoom& camera) {
    form.required("group", camera.group).required("zoom", camera.zoom).required("center", camera.frame.center);
    form.required("frame_zoom", camera.frame.zoom).required("target_zoom", camera.frame.target_zoom);
    form.required("half_size", camera.frame.half_size).required("space", camera.frame.space);
}

void fields(auto& form, saved::Rehung& rehung) {
    form.required("object", rehung.object).optional("told", rehung.told).optional("actual", rehung.actual);
}

void fields(auto& form, saved::View& view) {
    form.required("player", view.player).optional("seen", view.seen);
    form.optional("tiers", view.tiers).optional("lingered", view.lingered);
    form.optional("waiting", view.waiting).optional("despawned", view.despawned).optional("unknown", view.unknown);
    form.optional("rehung", view.rehung);
    form.optional("ages", view.ages).optional("waits", view.waits).optional("focus", view.focus);
}

}  // namespace purview::record
