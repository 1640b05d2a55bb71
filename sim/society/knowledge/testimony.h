// What a person answers when they are asked. A lie is put in the same lines as the truth.
#pragma once

#include <string>
#include <string_view>

#include "sim/state/line_definitions.h"
#include "sim/state/moment.h"
#include "sim/state/record_book.h"

namespace yonder::society {

// The world must have knowledge. A time is taken for that of the nearest round.
Statement testify(const Moment& now, const RecordBook& records, const PersonRecord& person,
                  Inquiry about, GameTime time);

LineParameters parameters_of(const Statement& statement);

// As texts have them: "22:00", "Friday" and "guest rooms".
std::string spoken_time(GameTime time);
std::string spoken_day(const World& world, GameTime time);
std::string spoken_name(std::string name);

}  // namespace yonder::society
