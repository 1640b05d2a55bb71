// Records and mail as JSON objects, keyed by their field lists. A ref is written as its
// definition's name, so what is stored outlives any reordering of content. A ref or an id that is
// none, and the time `never`, are written as null.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/history.h"
#include "sim/state/inputs.h"

namespace yonder {

// One row of the table that its id's type names.
struct Row {
  RecordId id;
  std::string json;
};

struct MailRow {
  MailId id = 0;
  std::string to_sector;  // empty when it is for a record
  RecordId to_record;
  GameTime at;
  std::string kind;
  std::string json;
  bool to_the_dead = false;
};

// Stored state is malformed, or names something that this world does not have.
class DecodeError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string_view table_of(RecordType type);
std::vector<std::string> columns_of(RecordType type);

Row encode(const World& world, const Record& record);
Row encode(const World& world, const Death& death);
Row encode(const World& world, const Succession& succession);
Row encode(const World& world, const Act& act);
std::string encode(const World& world, const Transfer& transfer);
MailRow encode(const World& world, const Mail& mail);
std::string encode(const World& world, std::span<const CellKey> cells);
std::string encode(const World& world, const Inputs& inputs);
std::string encode(const World& world, const command::Action& action);
std::string encode(const World& world, const Receipt& receipt);

// Keys that are no field are ignored.
Record decode(const World& world, const Row& row);
// Where the record names something that the world lacks, that ref is none, and `lost` has the name.
Record decode(const World& world, const Row& row, std::vector<std::string>& lost);
Mail decode(const World& world, const MailRow& row);
// Leaves out the cells of maps that the world no longer has.
std::vector<CellKey> decode_cells(const World& world, const std::string& json);
Inputs decode_inputs(const World& world, const std::string& json);
command::Action decode_action(const World& world, const std::string& json);
Receipt decode_receipt(const World& world, const std::string& json);

}  // namespace yonder
