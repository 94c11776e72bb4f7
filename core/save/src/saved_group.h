#pragma once

#include <copse/base/messages.h>
#include <copse/group.h>
#include <copse/json/json.h>
#include <copse/text_store.h>

namespace copse::detail {

Json writeGroup(const Group& group);
/// It warns of each value that is lost. The texts of strings go into `texts`, unless that is null.
void readGroup(const Json& saved, Group& group, TextStore* texts, ProblemSink& sink);

} // namespace copse::detail
