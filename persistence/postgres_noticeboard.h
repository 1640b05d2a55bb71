#pragma once

#include "persistence/connection_pool.h"
#include "persistence/noticeboard.h"

namespace yonder {

class PostgresNoticeboard final : public Noticeboard {
 public:
  explicit PostgresNoticeboard(const std::string& settings)
      : pool_(settings, 1, sql::short_patience) {}

  std::optional<ReloadOrder> check_in(const ProcessReport& report) override;
  void check_out(ProcessId process) override;
  std::vector<ProcessEntry> processes() override;
  std::optional<std::int64_t> propose(ProcessId by, const std::string& fingerprint) override;
  bool advance(std::int64_t number, ReloadStage stage) override;

 private:
  sql::ConnectionPool pool_;
};

}  // namespace yonder
