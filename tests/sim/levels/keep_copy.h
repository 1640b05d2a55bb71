#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/support/files.h"

namespace yonder::test {

// A copy of worlds/keep to change, with a cache of its own.
struct KeepCopy {
  KeepCopy() {
    std::filesystem::copy(source_dir() / "worlds/keep", folder.path(),
                          std::filesystem::copy_options::recursive);
    setenv("YONDER_NAVMESH_CACHE", (folder.path() / ".cache").c_str(), 1);
  }

  void replace(const std::string& file, const std::string& old, const std::string& with) const {
    std::string text = read_file(folder.path() / file);
    const std::size_t at = text.find(old);
    ASSERT_NE(at, std::string::npos) << file << " has no " << old;
    folder.write(file, text.replace(at, old.size(), with));
  }

  formats::LoadedWorld load() const { return formats::load_world(folder.path(), vocabulary); }

  ScratchDir folder;
  graph::Vocabulary vocabulary = brain::make_vocabulary();
};

}  // namespace yonder::test
