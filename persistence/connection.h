// The one door to libpqxx. Values travel as parameters, never as part of a statement's text, and
// every failure comes out as StoreUnavailable or StoreRefused.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"

namespace yonder::sql {

// A parameter or an answer, as PostgreSQL writes it. Null reads as empty text, and as zero.
class Value {
 public:
  Value(std::string text) : text_(std::move(text)) {}
  Value(std::int64_t number) : text_(std::to_string(number)) {}
  Value(RecordId id) : Value(static_cast<std::int64_t>(id.value)) {}
  Value(GameTime time) : Value(time.ms) {}

  const std::string& text() const { return text_; }
  std::int64_t number() const { return text_.empty() ? 0 : std::stoll(text_); }
  RecordId id() const { return {static_cast<std::uint64_t>(number())}; }
  GameTime time() const { return {number()}; }
  bool flag() const { return text_ == "t"; }

 private:
  std::string text_;
};

using Values = std::vector<Value>;
using Table = std::vector<Values>;

// Turns a URL, or libpq's `key=value` form, into settings for a Connection, with timeouts wherever
// it names none. Its errors quote nothing of the URL, which may hold a password.
std::string connection_settings(const std::string& url, const std::string& application_name);

// How long a statement may run. The server cancels it then; if no word of that has come a second
// later, the client hangs up.
using Patience = std::chrono::seconds;
constexpr Patience usual_patience{10};
constexpr Patience short_patience{2};
constexpr Patience endless_patience{0};

// The settings, with no longer than that to connect, nor than 5 s, unless the URL said how long.
std::string with_patience(const std::string& settings, Patience patience);

bool accepts_connections(const std::string& url);

class Connection {
 public:
  explicit Connection(const std::string& settings, Patience patience = usual_patience);
  ~Connection();

  // One statement, prepared on first use. Outside a Transaction it commits by itself.
  Table run(std::string_view statement, const Values& parameters = {});
  // Any number of statements, and the last one's answer.
  Table run_script(std::string_view script);
  // Whether the server has hung up, as far as can be told without asking it.
  bool lost() const;

 private:
  friend class Transaction;
  struct Session;
  std::unique_ptr<Session> session_;
};

// The mode of a Transaction whose statements all read the database as it was at one moment.
constexpr std::string_view one_snapshot = "ISOLATION LEVEL REPEATABLE READ READ ONLY";

// Rolls back unless it was committed.
class Transaction {
 public:
  explicit Transaction(Connection& connection, std::string_view mode = "");
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  // For each of its statements, in place of the connection's.
  void allow(Patience patience);
  void commit();

 private:
  Connection& connection_;
  Patience usual_;
  bool open_ = true;
};

}  // namespace yonder::sql
