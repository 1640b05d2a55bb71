#pragma once

#include "persistence/account_book.h"
#include "persistence/connection_pool.h"

namespace yonder {

class PostgresAccountBook final : public AccountBook {
 public:
  explicit PostgresAccountBook(const std::string& settings) : pool_(settings, 2) {}

  std::vector<PlayerEntry> players(const PlayerQuery& query) override;
  BanEntry ban(const std::string& account, const std::string& reason,
               std::int64_t duration_s) override;
  bool unban(const std::string& account) override;
  std::vector<BanEntry> bans(const std::string& after, std::int32_t limit) override;
  void close_logins(const Maintenance& maintenance) override;
  void open_logins() override;
  std::optional<Maintenance> maintenance() override;
  std::optional<GrantEntry> find_grant(const std::string& key) override;
  GrantEntry grant(const std::string& key, const GrantEntry& entry, const MailRow& order) override;

 private:
  sql::ConnectionPool pool_;
};

}  // namespace yonder
