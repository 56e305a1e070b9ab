// A reader that stays up, and what `minimize` and `explain` do with a reader's faults.
#include "io/text.h"
#include "program.h"
#include "verdict/exception.h"

namespace scifuzz::test {
namespace {

std::string signature_in(const std::string& trace) {
  const auto found = repro::find_exception(trace);
  return found ? found->signature() : "none";
}

TEST(Exception, IsKnownByItsTypeAndItsInnermostPlace) {
  EXPECT_EQ(signature_in(R"(Traceback (most recent call last):
  File "/a/first.py", line 1, in f
KeyError: 'x'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/a/main.py", line 3, in <module>
    f()
  File "/a b/parse.py", line 72, in f
    ^^^
struct.error: unpack requires
a buffer)"),
            "uncaught struct.error at parse.py:72");
  EXPECT_EQ(signature_in(R"(file:///a/x.mjs:5
    throw error;
    ^

RangeError [ERR_OUT_OF_RANGE]: it is out of range
    at DataView.getUint32 (<anonymous>)
    at boundsError (node:internal/buffer:88:9)
    at read (file:///a/io.js:12:7)
    at file:///a/x.mjs:5:1)"),
            "uncaught RangeError at io.js:12");
  EXPECT_EQ(signature_in("Exception in thread \"main\" java.nio.BufferUnderflowException\n"
                         "\tat java.base/java.nio.Buffer.nextGetIndex(Buffer.java:699)\n"
                         "\tat org.example.Heap.read(Heap.java:41)\n"),
            "uncaught java.nio.BufferUnderflowException at Heap.java:41");
  EXPECT_EQ(signature_in("thread 'main' (7) panicked at src/heap.rs:10:5:\nindex out of bounds"),
            "uncaught panic at heap.rs:10");
  EXPECT_EQ(signature_in("Error: not a file of ours\n"), "none");
}

class Persistent : public InFolder {
 protected:
  // It runs `script` for each `$file`, and notes each of its starts.
  static std::string reader(const std::string& script) {
    write("reader", "echo >>starts; echo ready; while IFS= read -r file; do answer=ok\n" + script +
                        "\nprintf '%s %s\\n' $answer \"$file\"; done");
    return "sh reader";
  }

  Words verdicts(const std::string& script, const Words& contents, const Words& flags = {}) {
    Words arguments{"run", "--json",       "--jobs",   "1",           "--timeout",
                    "1",   "--persistent", "--reader", reader(script)};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    for (const std::string& content : contents)
      arguments.push_back(write("a\nfile é" + std::to_string(arguments.size()), content));
    Words found;
    for (const Json& row : repro(arguments).json()) found.push_back(row["verdict"]);
    return found;
  }
};

TEST_F(Persistent, OneProcessReadsEveryFile) {
  EXPECT_EQ(verdicts(R"(cat "$file"; echo; grep -q good "$file" || answer=rejected)",
                     {"good", "ok x\n", "good"}),
            (Words{"ok", "rejected", "ok"}));
  EXPECT_EQ(content_of("starts"), "\n");
}

TEST_F(Persistent, ItIsStartedAgainAfterAFault) {
  EXPECT_EQ(
      verdicts(R"(eval $(cat "$file"))", {":", "kill -SEGV $$", ":", "sleep 60", "exit 3", ":"}),
      (Words{"ok", "crash", "ok", "timeout", "rejected", "ok"}));
}

TEST_F(Persistent, AFaultThatNeedsAnEarlierFileIsNotThisFiles) {
  EXPECT_EQ(verdicts("test -z $seen || kill -SEGV $$; seen=1", {"a", "b", "c"}),
            (Words{"ok", "ok", "ok"}));
}

TEST_F(Persistent, OneThatDoesNotSpeakTheProtocolIsRefused) {
  const Ended ended = repro({"run", "--persistent", "--reader", "true", write("file", "")});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("did not print 'ready'"));
}

TEST_F(Persistent, OnlyAnAnswerOnALineOfItsOwnIsOne) {
  EXPECT_EQ(verdicts("exit 0", {"a"}), Words{"crash"});
  const Ended ended =
      repro({"run", "--persistent", "--reader", reader("printf 'not '"), write("file", "")});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("a line of its own"));
  write("crlf",
        R"(printf 'ready\r\n'; while IFS= read -r file; do printf 'ok %s\r\n' "$file"; done)");
  EXPECT_EQ(repro({"run", "--persistent", "--reader", "sh crlf", "file"}).status, 0);
}

TEST_F(Persistent, AnExceptionCountsOnlyWhereAskedFor) {
  const std::string script = R"(cat "$file" >&2; answer=rejected)";
  const Words traces{"  File \"a.py\", line 1\nOSError: no\n",
                     "  File \"a.py\", line 2\nIndexError\n", "no"};
  EXPECT_EQ(verdicts(script, traces), (Words{"rejected", "rejected", "rejected"}));
  EXPECT_EQ(verdicts(script, traces, {"--exceptions", "--allow-exceptions", "OSError"}),
            (Words{"rejected", "crash", "rejected"}));
}

TEST_F(Persistent, MinimizeKeepsAHangAndExplainNamesItsField) {
  std::string file = content_of(checkout() / "seeds/netcdf3/cdf1_records.nc");
  file[4] = 'Z';  // The highest byte of the number of records.
  const Words flags{"--persistent",
                    "--timeout",
                    "0.5",
                    "--time",
                    "200",
                    "--reader",
                    reader(R"(head -c 5 "$file" | grep -q 'CDF.Z' && sleep 60)"),
                    write("hang.nc", file)};
  const auto with = [&](Words words) {
    words.insert(words.end(), flags.begin(), flags.end());
    return repro(words);
  };
  EXPECT_EQ(with({"explain", "--json"}).json().at(0)["cause"].at(0)["field"], "records");
  EXPECT_EQ(with({"minimize", "-o", "small"}).status, 0);
  EXPECT_EQ(content_of("small").substr(4), "Z");
}

TEST_F(Persistent, MinimizeKeepsAWrongValue) {
  const fs::path example = checkout() / "conformance/netcdf3/attribute_text";
  Json answer = Json::parse(content_of(example.string() + ".json"));
  answer["objects"]["/data"]["values"][7] = 99;
  write("answer", answer.dump());
  const Ended ended = repro({"minimize", "--persistent", "--time", "200", "--reader",
                             reader("cat answer"), "-o", "small", example.string() + ".nc"});
  EXPECT_THAT(ended.errors, HasSubstr("/data[1,1] is 99, and should be 17"));
  EXPECT_THAT(content_of("small"), Not(HasSubstr("metres")));
  const Json result =
      repro({"run", "--json", "--compare", "--persistent", "--reader", "sh reader", "small"})
          .json()
          .at(0);
  EXPECT_EQ(result["signature"], "/data[1,1] is 99, and should be 17");
}

}  // namespace
}  // namespace scifuzz::test
