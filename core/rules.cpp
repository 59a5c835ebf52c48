#include "purview/rules.hpp"

#include <utility>

namespace purview {

Rule::Rule(AlwaysRule rule) : fields_{std::make_shared<AlwaysRule>(rule)}, kind_{AlwaysRule::kind} {}
Rule::Rule(NeverRule rule) : fields_{std::make_shared<NeverRule>(rule)}, kind_{NeverRule::kind} {}
Rule::Rule(DistanceRule rule) : fields_{std::make_shared<DistanceRule>(rule)}, kind_{DistanceRule::kind} {}
Rule::Rule(ConeRule rule) : fields_{std::make_shared<ConeRule>(rule)}, kind_{ConeRule::kind} {}
Rule::Rule(SightRule rule) : fields_{std::make_shared<SightRule>(std::move(rule))}, kind_{SightRule::kind} {}
Rule::Rule(VolumeRule rule) : fields_{std::make_shared<VolumeRule>(rule)}, kind_{VolumeRule::kind} {}
Rule::Rule(ReachRule rule) : fields_{std::make_shared<ReachRule>(rule)}, kind_{ReachRule::kind} {}
Rule::Rule(CameraRule rule) : fields_{std::make_shared<CameraRule>(rule)}, kind_{CameraRule::kind} {}
Rule::Rule(SameSpaceRule rule) : fields_{std::make_shared<SameSpaceRule>(rule)}, kind_{SameSpaceRule::kind} {}
Rule::Rule(SameGroupRule rule) : fields_{std::make_shared<SameGroupRule>(rule)}, kind_{SameGroupRule::kind} {}
Rule::Rule(InGroupRule rule) : fields_{std::make_shared<InGroupRule>(rule)}, kind_{InGroupRule::kind} {}
Rule::Rule(CustomRule rule) : fields_{std::make_shared<CustomRule>(std::move(rule))}, kind_{CustomRule::kind} {}
Rule::Rule(AllOfRule rule) : fields_{std::make_shared<AllOfRule>(std::move(rule))}, kind_{AllOfRule::kind} {}
Rule::Rule(AnyOfRule rule) : fields_{std::make_shared<AnyOfRule>(std::move(rule))}, kind_{AnyOfRule::kind} {}
Rule::Rule(NotRule rule) : fields_{std::make_shared<NotRule>(std::move(rule))}, kind_{NotRule::kind} {}

}  // namespace purview
