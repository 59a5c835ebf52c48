// The trace forms of rules, volumes and enumerators. bench/input/arguments.cpp reads them.
#pragma once

#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/shapes.hpp"
#include "record/line.hpp"

namespace purview::record {

void put(Line& line, Axes axes);
void put(Line& line, Plane plane);
void put(Line& line, Broadphase broadphase);
void put(Line& line, const Volume& volume);
void put(Line& line, const Tier& tier);
void put(Line& line, const Rule& rule);

void add_fields(Line& line, const RuleSet& rule_set);

}  // namespace purview::record
