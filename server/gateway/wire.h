// The world's things as the public protocol spells them.
#pragma once

#include "server/gateway/lexicon.h"
#include "server/gateway/mirror.h"
#include "yonder/v1/update.pb.h"

namespace yonder::wire {

v1::RefusalReason reason_of(Refusal refusal);
v1::Channel channel_of(Channel channel);

// Bodies and their surroundings.
void write(const Lexicon& lexicon, MapRef ref, v1::Map& out);
// All but the condition, in place of what `out` held.
void write(const Lexicon& lexicon, const Appearance& appearance, const PlayerStatus& status,
           v1::Own& out);
void write(const Lexicon& lexicon, const Appearance& appearance, v1::Condition& out);
// All but its handle and its condition, which depend on who looks.
void write(const MirroredBody& body, v1::Entity& out);
void write(const Lexicon& lexicon, const Strike& strike, v1::Strike& out);

// What one player alone is told.
void write(const Lexicon& lexicon, const Price& price, v1::Price& out);
void write(const ChatLine& line, v1::ChatLine& out);
void write(const Lexicon& lexicon, const NamedDatum& datum, DatumType type, v1::NamedValue& out);
void write(const Lexicon& lexicon, const Contents& contents, v1::Contents& out);
void write(const Lexicon& lexicon, const TradeNews& trade, v1::Trade& out);
void write(const Lexicon& lexicon, const Receipt& receipt, v1::Receipt& out);
void write(const Lexicon& lexicon, const PlayerRecord& player, v1::Sheet& out);

}  // namespace yonder::wire
