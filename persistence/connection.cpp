#include "persistence/connection.h"

#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>
#include <pqxx/connection>
#include <pqxx/except>
#include <pqxx/nontransaction>
#include <pqxx/result>

#include <algorithm>
#include <array>
#include <map>

#include "persistence/store.h"
#include "persistence/watchdog.h"

namespace yonder::sql {
namespace {

// A peer that vanishes without a word is noticed within about ten seconds.
constexpr std::string_view default_settings =
    "keepalives_idle=5 keepalives_interval=2 keepalives_count=3 tcp_user_timeout=10000";

// Set on every session, since the server's own defaults may be anything.
constexpr std::string_view session_setup = R"(
  SET statement_timeout = '{}s';
  SET lock_timeout = '2s';
  SET idle_in_transaction_session_timeout = '10s';
  SET default_transaction_isolation = 'read committed';
  SET extra_float_digits = 3;
  SET client_min_messages = error;
  SET plan_cache_mode = force_generic_plan;
  SET jit = off;
  SELECT set_config('synchronous_commit', 'on', false)
  WHERE current_setting('synchronous_commit') = 'off')";

std::string setting(std::string_view key, std::string_view value) {
  std::string text = fmt::format(" {}='", key);
  for (const char letter : value) {
    if (letter == '\'' || letter == '\\') text += '\\';
    text += letter;
  }
  return text + "'";
}

// After a bare '@' or '/' in a password, libpq takes part of it for the host or the port, and
// would quote that part in its errors.
bool splits_a_password(std::string_view url) {
  if (!url.starts_with("postgres://") && !url.starts_with("postgresql://")) return false;
  url.remove_prefix(url.find("//") + 2);
  url = url.substr(0, url.find('?', url.find('/')));
  const std::size_t last = url.rfind('@');
  return last != std::string_view::npos && url.find_first_of("@/") != last;
}

// The server's messages can quote users' text, which must not forge lines in a log.
std::string one_line(std::string_view message) {
  std::string line;
  for (const char letter : message.substr(0, message.find("\nCONTEXT:"))) {
    if (static_cast<unsigned char>(letter) > ' ')
      line += letter;
    else if (!line.ends_with(' '))
      line += ' ';
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

// The classes of SQLSTATE that blame the statement or its data, rather than the moment.
bool would_fail_again(std::string_view sqlstate) {
  constexpr std::array<std::string_view, 8> classes{"0A", "21", "22", "23", "3F", "42", "54", "P0"};
  return std::ranges::find(classes, sqlstate.substr(0, 2)) != classes.end();
}

auto translating_errors(const auto& call) {
  try {
    return call();
  } catch (const pqxx::failure& error) {
    const auto* answer = dynamic_cast<const pqxx::sql_error*>(&error);
    // libpqxx 6.4 gives this one no SQLSTATE.
    const bool forbidden = dynamic_cast<const pqxx::insufficient_privilege*>(&error) != nullptr;
    if (forbidden || (answer != nullptr && would_fail_again(answer->sqlstate())))
      throw StoreRefused("the database refused: " + one_line(error.what()));
    throw StoreUnavailable("the database is unavailable: " + one_line(error.what()));
  }
}

Table to_table(const pqxx::result& result) {
  Table table;
  table.reserve(result.size());
  for (const auto& row : result) {
    Values& values = table.emplace_back();
    for (const auto& field : row) values.emplace_back(std::string(field.c_str(), field.size()));
  }
  return table;
}

}  // namespace

std::string connection_settings(const std::string& url, const std::string& application_name) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options || splits_a_password(url))
    throw StoreRefused(
        "the database URL is malformed; write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with "
        "any @ / ? or % in the password percent-encoded");

  std::string settings(default_settings);  // of a key that stands twice, the later value counts
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option)
    if (option->val != nullptr) settings += setting(option->keyword, option->val);
  return settings + setting("client_encoding", "UTF8") +
         setting("application_name", application_name);
}

std::string with_patience(const std::string& settings, Patience patience) {
  if (settings.starts_with("postgres")) return settings;  // a bare URL has no room for more
  return fmt::format("connect_timeout={} {}", std::min(patience, Patience(5)).count(), settings);
}

bool accepts_connections(const std::string& url) {
  const std::string settings = with_patience(connection_settings(url, "yonder"), usual_patience);
  return PQping(settings.c_str()) == PQPING_OK;
}

struct Connection::Session {
  Session(const std::string& settings, Patience allowed)
      : connection(with_patience(settings, allowed)), patience(allowed) {}

  Table within_deadline(const auto& call) {
    const Patience deadline = patience + Patience(1);
    if (patience != endless_patience) watchdog.arm(deadline);
    try {
      const pqxx::result result = translating_errors(call);
      watchdog.disarm();
      return to_table(result);
    } catch (...) {
      if (!watchdog.disarm()) throw;
      throw StoreUnavailable(
          fmt::format("the database is unavailable: it gave no answer in {} s", deadline.count()));
    }
  }

  // libpqxx 6 would quietly connect again, in the middle of a transaction and without our setup.
  pqxx::connection& open() {
    if (!connection.is_open()) throw pqxx::broken_connection("the connection was lost");
    return connection;
  }

  const std::string& name_of(std::string_view statement) {
    if (const auto known = names.find(statement); known != names.end()) return known->second;
    std::string name = fmt::format("statement_{}", names.size());
    open().prepare(name, std::string(statement));
    return names.emplace(statement, std::move(name)).first->second;
  }

  pqxx::connection connection;
  Patience patience;
  Watchdog watchdog{connection.sock()};
  std::map<std::string, std::string, std::less<>> names;
};

Connection::Connection(const std::string& settings, Patience patience)
    : session_(translating_errors([&] { return std::make_unique<Session>(settings, patience); })) {
  run_script(fmt::format(session_setup, patience.count()));
}

Connection::~Connection() = default;

Table Connection::run(std::string_view statement, const Values& parameters) {
  std::vector<const char*> texts;
  for (const Value& parameter : parameters) {
    // libpq would cut the text short there.
    if (parameter.text().find('\0') != std::string::npos)
      throw StoreRefused("the database cannot store text that holds a NUL character");
    texts.push_back(parameter.text().c_str());
  }
  return session_->within_deadline([&] {
    const std::string& name = session_->name_of(statement);
    pqxx::nontransaction direct(session_->open());
    return direct.exec_prepared(name,
                                pqxx::prepare::make_dynamic_params(texts.begin(), texts.end()));
  });
}

Table Connection::run_script(std::string_view script) {
  return session_->within_deadline([&] {
    pqxx::nontransaction direct(session_->open());
    return direct.exec(std::string(script));
  });
}

bool Connection::lost() const {
  pollfd socket{.fd = session_->connection.sock(), .events = POLLRDHUP};
  return !session_->connection.is_open() || poll(&socket, 1, 0) > 0;
}

Transaction::Transaction(Connection& connection, std::string_view mode)
    : connection_(connection), usual_(connection.session_->patience) {
  connection_.run_script(fmt::format("BEGIN {}", mode));
}

Transaction::~Transaction() {
  connection_.session_->patience = usual_;
  try {
    if (open_) connection_.run_script("ROLLBACK");
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost session rolls back too
  }
}

void Transaction::allow(Patience patience) {
  connection_.run_script(fmt::format("SET LOCAL statement_timeout = '{}s'", patience.count()));
  connection_.session_->patience = patience;
}

void Transaction::commit() {
  open_ = false;
  connection_.run_script("COMMIT");
}

}  // namespace yonder::sql
