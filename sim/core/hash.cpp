#include "sim/core/hash.h"

#include <xxhash.h>

namespace yonder {

std::uint64_t hash_part(std::string_view text) {
  return XXH3_64bits(text.data(), text.size());
}

}  // namespace yonder
