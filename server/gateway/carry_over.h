// Puts what a gateway is keeping into the terms of new content. What that lacks becomes none, or is
// left out of its list.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/gateway/objection.h"
#include "server/link/translation.h"
#include "sim/state/commands.h"
#include "sim/state/frame.h"

namespace yonder {

class CarryOver {
 public:
  CarryOver(const World& from, const World& to);

  const World& world() const { return translate_.to; }

  template <class Definition>
  void operator()(Ref<Definition>& ref) const {
    ref = translate_(ref);
  }
  void operator()(Appearance& appearance) const;
  void operator()(PlayerStatus& status) const;
  void operator()(Strike& strike) const;
  // Objects when the action names something that has been removed.
  std::optional<Objection> operator()(command::Action& action) const;

 private:
  Translation translate_;
  std::vector<std::uint32_t> intentions_;  // the new number of each
};

}  // namespace yonder
