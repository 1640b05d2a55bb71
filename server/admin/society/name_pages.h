#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "server/admin/checks.h"
#include "sim/core/catalog.h"

namespace yonder::admin {

// The request's page of the wanted definitions, in order of name. A token counts all that came
// before, wanted or not, so a page loses nothing when an earlier one would now be shorter.
template <class Definition>
std::vector<Ref<Definition>> page_by_name(const Catalog<Definition>& catalog, const auto& is_wanted,
                                          const auto& request, auto& response) {
  const std::int32_t size = read_page_size(request.page_size());
  std::vector<std::string> names = catalog.names();
  std::ranges::sort(names);
  std::vector<Ref<Definition>> page;
  for (std::int64_t at = read_page_token(request.page_token()); at < std::ssize(names); ++at) {
    const Ref<Definition> ref = catalog.find(names[at]);
    if (!is_wanted(catalog[ref])) continue;
    if (std::ssize(page) == size) {
      response.set_next_page_token(std::to_string(at));
      break;
    }
    page.push_back(ref);
  }
  return page;
}

}  // namespace yonder::admin
