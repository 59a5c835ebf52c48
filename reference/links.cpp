// The reference's links.
#include "reference/reference.hpp"

namespace purview::reference {

bool Reference::link(IdentityId id, IdentityId needs) {
    refuse({fault(id), fault(needs)});
    refuse({invalid_if(id == needs)});
    Identity &from = identity(id), &to = identity(needs);
    if (from.needs.contains(needs)) return false;
    if (from.needs.size() == limits::links || to.needed_by.size() == limits::links)
        refuse({StatusCode::limit_exceeded});
    from.needs.insert(needs);
    to.needed_by.insert(id);
    return true;
}

bool Reference::unlink(IdentityId id, IdentityId needs) {
    refuse({fault(id), fault(needs)});
    identity(needs).needed_by.erase(id);
    return identity(id).needs.erase(needs) != 0;
}

void Reference::end_links(const Identity& gone) {
    for (const IdentityId other : gone.needs) identity(other).needed_by.erase(gone.id);
    for (const IdentityId other : gone.needed_by) identity(other).needs.erase(gone.id);
}

std::vector<Subject> Reference::with_links(std::vector<Subject> subjects) const {
    for (Subject& subject : subjects) {
        for (const IdentityId other : subject.identity->needed_by)
            subject.needed_by.push_back(subject_of(identity(other)));
    }
    return subjects;
}

std::set<Object*> Reference::with_needed_trees(const std::set<Object*>& roots) const {
    std::set<Object*> all = roots;
    for (Object* root : roots) {
        for (const Identity* member : root->members())
            all.merge(roots_of({member->needs.begin(), member->needs.end()}));
    }
    return all;
}

}  // namespace purview::reference
