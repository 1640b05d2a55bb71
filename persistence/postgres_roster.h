#pragma once

#include "persistence/connection_pool.h"
#include "persistence/roster.h"

namespace yonder {

class PostgresRoster final : public Roster {
 public:
  explicit PostgresRoster(const std::string& settings) : pool_(settings, 2) {}

  std::vector<CharacterEntry> characters_of(const std::string& account) override;
  std::optional<CharacterEntry> named(const std::string& name_key) override;
  std::int64_t earlier_bearers(const std::string& name_key) override;
  Obstacles obstacles_for(const std::string& account) override;
  Enrolment enrol(const std::string& account, std::int32_t limit, const Row& character,
                  const MailRow& arrival) override;

 private:
  sql::ConnectionPool pool_;
};

}  // namespace yonder
