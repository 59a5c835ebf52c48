#include "purview/rules.hpp"

namespace purview {

Rule::Rule(AlwaysRule rule) : fields_{std::make_shared<AlwaysRule>(rule)}, kind_{AlwaysRule::kind} {}
Rule::Rule(NeverRule rule) : fields_{std::make_shared<NeverRule>(rule)}, kind_{NeverRule::kind} {}
Rule::Rule(DistanceRule rule) : fields_{std::make_shared<DistanceRule>(rule)}, kind_{DistanceRule::kind} {}

}  // namespace purview
