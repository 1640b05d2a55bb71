#pragma once

#include "persistence/audit_log.h"
#include "persistence/connection_pool.h"

namespace yonder {

class PostgresAuditLog final : public AuditLog {
 public:
  explicit PostgresAuditLog(const std::string& settings) : pool_(settings, 2) {}

  std::int64_t open(const AuditedCall& call) override;
  void close(std::int64_t number, const std::string& status, const std::string& outcome) override;
  AuditPage read(const AuditQuery& query) override;

 private:
  sql::ConnectionPool pool_;
};

}  // namespace yonder
