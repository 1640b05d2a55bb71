// The world's things as the public protocol spells them.
#pragma once

#include "server/gateway/mirror.h"
#include "sim/state/world.h"
#include "yonder/v1/update.pb.h"

namespace yonder::wire {

// On the wire zero is none, and the first definition is 1.
template <class Definition>
std::uint32_t id_of(Ref<Definition> ref) {
  return ref ? ref.index + 1 : 0;
}

template <class Definition>
Ref<Definition> ref_of(std::uint32_t id, const Catalog<Definition>& catalog) {
  return id >= 1 && id <= catalog.size() ? Ref<Definition>{id - 1} : Ref<Definition>{};
}

v1::RefusalReason reason_of(Refusal refusal);
v1::Channel channel_of(Channel channel);

// Bodies and their surroundings.
void write(const Atlas& atlas, MapRef ref, v1::Map& out);
void write(const World& world, const Appearance& appearance, const PlayerStatus& status,
           v1::Own& out);
void write(const Appearance& appearance, v1::Condition& out);
// All but its handle and its condition, which depend on who looks.
void write(const MirroredBody& body, v1::Entity& out);
void write(const Strike& strike, v1::Strike& out);

// What one player alone is told.
void write(const Price& price, v1::Price& out);
void write(const ChatLine& line, v1::ChatLine& out);
void write(const World& world, const NamedDatum& datum, DatumType type, v1::NamedValue& out);
void write(const World& world, const Contents& contents, v1::Contents& out);
void write(const World& world, const TradeNews& trade, v1::Trade& out);
void write(const World& world, const Receipt& receipt, v1::Receipt& out);
void write(const World& world, const PlayerRecord& player, v1::Sheet& out);

}  // namespace yonder::wire
