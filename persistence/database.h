// The way in: a URL gives a migrated PostgreSQL database, behind the interfaces that use it.
#pragma once

#include <memory>
#include <string>

#include "persistence/account_book.h"
#include "persistence/archive.h"
#include "persistence/audit_log.h"
#include "persistence/noticeboard.h"
#include "persistence/registry.h"
#include "persistence/roster.h"
#include "persistence/store.h"

namespace yonder {

class SocietyArchive;

struct Database {
  std::shared_ptr<Store> store;
  std::shared_ptr<Registry> registry;
  std::shared_ptr<Archive> archive;
  std::shared_ptr<Roster> roster;
  std::shared_ptr<AuditLog> audit_log;
  std::shared_ptr<AccountBook> accounts;
  std::shared_ptr<SocietyArchive> society;
  std::shared_ptr<Noticeboard> noticeboard;
};

// Throws StoreUnavailable when it cannot connect, and StoreRefused for a malformed URL or a schema
// newer than this program. No error holds the password.
Database open_database(const std::string& url);

}  // namespace yonder
