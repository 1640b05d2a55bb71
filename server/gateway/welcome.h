// A Welcome is large, and nearly all of it is the same for every stream.
#pragma once

#include <cstdint>
#include <string>

#include "server/gateway/lexicon.h"
#include "server/gateway/limits.h"
#include "yonder/v1/welcome.pb.h"

namespace yonder {

// Whom a stream was opened for.
struct Guest {
  RecordId id;
  std::string name;
  std::string looks;  // in base64
  KindRef kind;       // none from a reload that removes it until the sector gives another
  std::int64_t last_receipt = 0;
  std::string language;  // as it was asked for
};

namespace wire {

v1::Welcome common_welcome(const Lexicon& lexicon, const GatewayLimits& limits);
// In place of any earlier guest.
void address(const Lexicon& lexicon, const Guest& guest, v1::Welcome& welcome);

}  // namespace wire
}  // namespace yonder
