#include "auditing.h"

#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <iostream>
#include <random>
#include <set>

namespace scifuzz::test {
namespace {

// Returns its exit status, or -1 where it was killed.
int in_a_child(const std::function<int()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work());
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void print_states(const std::map<std::string, Json>& rows) {
  std::map<std::string, int> counts;
  for (const auto& [name, row] : rows) ++counts[row["state"]];
  std::cout << Json(counts) << '\n';
}

}  // namespace

Auditing::Auditing() { setenv("XDG_STATE_HOME", fs::absolute("../state").c_str(), 1); }

Words Auditing::command(Words arguments) {
  arguments.insert(arguments.begin(), {"audit", "--json", "--bin", bin()});
  return repro_command(arguments);
}

Auditing::Rows Auditing::rows(const Words& arguments) {
  Rows all;
  for (const Json& row : audit(arguments).json())
    all[fs::path(row["file"].get<std::string>()).filename()] = row;
  return all;
}

void Auditing::expect(const Rows& all, const std::string& name, const std::string& state,
                      const std::string& cause) {
  ASSERT_TRUE(all.contains(name)) << name;
  EXPECT_EQ(all.at(name)["state"], state) << all.at(name);
  EXPECT_THAT(all.at(name)["cause"].get<std::string>(), HasSubstr(cause)) << name;
}

void Auditing::expect_no_killed_writer_to_pass(const Writer& writer) {
  constexpr const char* path = "written.nc";
  const auto keep = [&](const std::string& name) {
    fs::create_directories(fs::path(name).parent_path());
    fs::rename(path, name);
  };
  const int steps = in_a_child([&] {
    int count = 0;
    writer(path, [&] { return ++count != 0; });
    return count;
  });
  ASSERT_GT(steps, 10);
  const std::uintmax_t whole = fs::file_size(path);
  std::set<std::string> closed{content_of(path)};
  keep("closed/whole.nc");
  for (int last = 0; last < steps; ++last) {
    int step = 0;
    ASSERT_EQ(in_a_child([&] { return writer(path, [&] { return step++ < last; }), 0; }), 0);
    closed.insert(content_of(path));
    keep("closed/" + std::to_string(last) + ".nc");
    ASSERT_EQ(in_a_child([&] {
                writer(path, [&] { return step++ < last || raise(SIGKILL) != 0; });
                return 0;
              }),
              -1);
    keep("killed/after_step_" + std::to_string(last) + ".nc");
  }
  std::mt19937 random{1};
  for (int trial = 0; trial < 10; ++trial) {
    const rlim_t size = 1 + random() % (whole - 2);
    ASSERT_EQ(in_a_child([&] {
                const rlimit limit{size, size};
                setrlimit(RLIMIT_FSIZE, &limit);
                std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
                writer(path, [] { return true; });
                return 0;
              }),
              -1);
    keep("killed/at_byte_" + std::to_string(size) + ".nc");
  }
  for (const auto& [name, row] : rows({"closed"})) EXPECT_EQ(row["state"], "intact") << row;
  const Rows killed = rows({"killed"});
  EXPECT_EQ(killed.size(), files_in("killed").size());
  for (const auto& [name, row] : killed) {
    EXPECT_NE(row["state"], "other") << row;
    EXPECT_TRUE(row["state"] != "intact" || closed.contains(content_of("killed/" + name))) << row;
  }
  print_states(killed);
}

void Auditing::expect_no_zeroed_object_to_pass(
    const std::vector<fs::path>& files, std::size_t trials,
    const std::function<std::string(const fs::path&)>& outline) {
  std::mt19937 random{1};
  std::map<std::string, fs::path> originals;
  while (originals.size() < trials) {
    const fs::path& original = files[random() % files.size()];
    const std::string sound = content_of(original);
    // As a disk loses them, and as a download that stops anywhere in a file of the full size.
    const std::size_t block = sound.size() < 2048 ? 64 : 512;
    const bool is_a_tail = random() % 2 == 0;
    const std::size_t start =
        random() % sound.size() / (is_a_tail ? 1 : block) * (is_a_tail ? 1 : block);
    const std::size_t size = std::min(is_a_tail ? sound.size() : block, sound.size() - start);
    const std::string zeroed = std::string(sound).replace(start, size, size, '\0');
    const std::string name =
        std::to_string(start) + '+' + std::to_string(size) + '_' + original.filename().string();
    if (zeroed != sound && originals.emplace(name, original).second)
      write("zeroed/" + name, zeroed);
  }
  const Rows all = rows({"zeroed", "--timeout", "10"});
  EXPECT_EQ(all.size(), trials);
  for (const auto& [name, row] : all) {
    EXPECT_NE(row["state"], "other") << row;
    if (row["state"] == "intact")
      EXPECT_EQ(outline("zeroed/" + name), outline(originals[name])) << name;
  }
  print_states(all);
}

}  // namespace scifuzz::test
