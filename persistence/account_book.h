// What operators keep about accounts and their characters, outside any sector. Calls block, and
// throw as Store's do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "persistence/roster.h"

namespace yonder {

struct PlayerEntry {
  CharacterEntry character;  // without its looks
  std::string sector;
  Vec3 position{};
  bool queued = false;
  bool alive = false;
  bool banned = false;
  GameTime muted_until;  // zero when it is not muted
  std::string mute_reason;
};

// Each filter may be left out.
struct PlayerQuery {
  std::string name_key;  // its beginning
  std::string account;
  bool logged_in = false;
  RecordId after;  // the last of the page before
  std::int32_t limit = 50;
};

struct BanEntry {
  std::string account;
  std::string reason;
  std::int64_t began_unix_ms = 0;
  std::int64_t ends_unix_ms = 0;  // zero when it has no end
};

struct Maintenance {
  std::string message;
  std::vector<std::string> allowed;
  std::int64_t began_unix_ms = 0;  // the database's to say
};

struct GrantEntry {
  std::string terms;  // equal for equal grants
  RecordId act;
};

class AccountBook {
 public:
  virtual ~AccountBook() = default;

  // Those that are not deleted, in order of name.
  virtual std::vector<PlayerEntry> players(const PlayerQuery& query) = 0;

  // A duration of zero has no end.
  virtual BanEntry ban(const std::string& account, const std::string& reason,
                       std::int64_t duration_s) = 0;
  // False when no ban was in force.
  virtual bool unban(const std::string& account) = 0;
  // Those in force, in order of account.
  virtual std::vector<BanEntry> bans(const std::string& after, std::int32_t limit) = 0;

  virtual void close_logins(const Maintenance& maintenance) = 0;
  virtual void open_logins() = 0;
  virtual std::optional<Maintenance> maintenance() = 0;

  virtual std::optional<GrantEntry> find_grant(const std::string& key) = 0;
  // Stores the key and sends the order together, or does neither if the key is taken. Returns the
  // grant that has the key. Refused when the order's record has too much mail waiting.
  virtual GrantEntry grant(const std::string& key, const GrantEntry& entry,
                           const MailRow& order) = 0;
};

}  // namespace yonder
