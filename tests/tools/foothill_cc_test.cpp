// The text that foothill-cc reads and writes. tests/package/ runs the program itself.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tools/foothill_cc/command_line.h"
#include "tools/foothill_cc/core_merger.h"
#include "tools/foothill_cc/cube_branches.h"
#include "tools/foothill_cc/kernel_finder.h"
#include "tools/foothill_cc/launch_rewriter.h"
#include "tools/foothill_cc/name_lookup.h"
#include "tools/foothill_cc/text_edits.h"
#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

using ::testing::ElementsAre;

// The rewritten text, or the error.
std::string Rewrite(std::string_view text) {
  try {
    return RewriteLaunches(text, "a.asc");
  } catch (const MalformedLaunch& error) {
    return error.what();
  }
}

// In a marked text, @ is where a kernel starts, and ` stands for each chevron of its launch.
std::string Unmark(std::string_view marked, bool rewritten) {
  std::string text;
  for (size_t chevrons = 0; const char c : marked) {
    constexpr const char* kChevrons[2][6] = {{"<", "<", "<", ">", ">", ">"}, {")(", "", "", ")", "", ""}};
    if (c == '@') {
      text += rewritten ? "FOOTHILL_KERNEL(" : "";
    } else if (c == '`') {
      text += kChevrons[rewritten][chevrons++ % 6];
    } else {
      text += c;
    }
  }
  return text;
}

constexpr const char* kLaunches[] = {
    "@k```8```();",
    "@k ``` 8,\n 0, /* >>>( */ s ``` \n (x); // <<<",
    "@k`` `8`` `(x);",
    "@k`\\\n``8``\\\r\n`(x);",
    "@ker\\\nnel```8```(x);",
    "return @::a::b<int>::template k<T>```1```(x);",
    "if (a < b) @k<A<B<int>>, (1 > 2), 1 << 2, 1 <= 2>```1```(x); else @k<>```2```(x);",
    "if (a) @(*k)```1```(x); else @::k```1```(x);",
    "case 1: @table[i][j]```1```(x); default: @a.b->c[0].k```1```(x);",
    "auto status = (int)@k```1```(x) + @PICK(a, b)```1```(x);",
    "@k```n >> 1, Size<A<B<int>>>(x), Stream<A<int>>```(x);",
    "@k```static_cast<A<B<int>>>(n), nullptr, s```(Get<A<B<int>>>(x));",
    "@k```a < b ? 1 << a : b, nullptr, p->s```(x);",
    "@k```a > b, [] { return 0; }(), streams[i]```(x);",
    "f(1'000, '\"'); @k```1'0, '>'```(\"\\\"\");",
    "CHECK(@k```1, nullptr, s```(x));",
    "#define L(T) \\\n  case T: \\\n    @k_##T##_##2<T>```n, \\\r\n 0, s```(x, \\\n y);",
    "#define L @k```1```",
    "#define L(k, arguments) @(k)```1``` arguments",
    "#define L @::k```1```(x)",
    "@k```1,\n# 40 \"b.h\"\n0```(x);",
    "// comment\r#define L \\\r@k```1```\r@k```1```(x);",
    "#error don't\n@k```1```(x);",
    "// \xD6\xD0\xCE\xC4\r\n@k```1```(x);",
};

constexpr const char* kNotLaunches[] = {
    "// k<<<1>>>(x);",
    "// continued \\\r\n k<<<1>>>(x);",
    "/* k<<<1>>>(x);\n <<< */ /*/ <<< */",
    R"x(f("k<<<1>>>(x) ", "\\", "\" <<<", '\'', u8"<<<");)x",
    "R\"x(\n)\" k<<<1>>>(x); )x\"; u8R\"(\" <<<)\";",
    "friend S& operator<<<T>(S&, A<B<C<T>>>(x)); s.operator << <T>(x);",
    "x = a << b >> c; A<B<C<int>>>(x);",
    "#pragma message <<<",
};

TEST(LaunchRewriter, GivesTheMacroForm) {
  EXPECT_EQ(Rewrite("kernel<T, U><<<blocks, nullptr, stream>>>(args)"),
            "FOOTHILL_KERNEL(kernel<T, U>)(blocks, nullptr, stream)(args)");
  EXPECT_EQ(Rewrite("return::k<<<1>>>()"), "return FOOTHILL_KERNEL(::k)(1)()");
  EXPECT_EQ(Rewrite("\xEF\xBB\xBFk<<<1>>>()"), "\xEF\xBB\xBF" + Rewrite("k<<<1>>>()"));
  for (const char* marked : kLaunches) EXPECT_EQ(Rewrite(Unmark(marked, false)), Unmark(marked, true));
  for (const char* text : kNotLaunches) EXPECT_EQ(Rewrite(text), text);
}

TEST(LaunchRewriter, ReportsMalformedLaunchesWithTheirLines) {
  const std::pair<const char*, const char*> cases[] = {
      {"\n<<<1>>>(x);", "a.asc:2: error: expected the name of a kernel before '<<<'"},
      {"if (a) <<<1>>>(x);", "a.asc:1: error: expected the name of a kernel before '<<<'"},
      {"#define L(k) <<<1>>>(x)", "a.asc:1: error: expected the name of a kernel before '<<<'"},
      {"/*\n*/ k<<<1>>(x);\nk<<<1>>>(x);", "a.asc:2: error: expected '>>>' to close this '<<<'"},
      {"#define L \\\n k<<<1\n>>>(x)", "a.asc:2: error: expected '>>>' to close this '<<<'"},
      {"\r\r\nk<<<1>>(x);", "a.asc:3: error: expected '>>>' to close this '<<<'"},
      {"k<<<>>>(x);", "a.asc:1: error: expected the number of blocks after '<<<'"},
      {"\n# 7 \"b \\\"c\\\".h\" 1\r\n\r\nk<<<1>>>;",
       "b \"c\".h:8: error: expected the kernel's arguments in parentheses after '>>>'"},
  };
  for (const auto& [text, error] : cases) EXPECT_EQ(Rewrite(text), error);
}

TEST(LaunchRewriter, ChangesOnlyTheLaunchesOfAnyMixture) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string marked;
    for (int part = 0; part < 12; ++part) {
      absl::StrAppend(
          &marked,
          random() % 2 ? kLaunches[random() % std::size(kLaunches)] : kNotLaunches[random() % std::size(kNotLaunches)],
          random() % 2 ? "\n" : "\r\n");
    }
    ASSERT_EQ(Rewrite(Unmark(marked, false)), Unmark(marked, true));
  }
}

TEST(LaunchRewriter, KeepsTheLinesAndTextOfNoise) {
  constexpr std::string_view kPieces[] = {"k<<<1>>>(", "<<<",      ">>>",        "<",
                                          ">",         "(",        ")",          "[",
                                          "]",         "{",        "}",          ";",
                                          ",",         "k",        "1",          "::",
                                          "##",        ".",        "=",          "\n",
                                          "\\\n",      "\\",       " ",          "\"",
                                          "'",         "R\"(",     ")\"",        "/*",
                                          "*/",        "//",       "\n#define ", "\n# 1 \"",
                                          "operator",  "\xFF",     "namespace ", "__global__ void k(",
                                          "){}",       "typedef ", "using ",     "__attribute__",
                                          {"\0", 1}};
  const auto without_launch_syntax = [](const std::string& text) {
    std::string rest = absl::StrReplaceAll(text, {{"FOOTHILL_KERNEL", ""}});
    std::erase_if(rest, [](char c) { return std::string_view("<>() ").find(c) != std::string_view::npos; });
    return rest;
  };
  std::mt19937 random(2);
  int changed = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (size_t n = random() % 24; n > 0; --n) text += kPieces[random() % std::size(kPieces)];
    for (const Kernel& kernel : FindKernels(KeepKernelMarkers(text))) ASSERT_FALSE(kernel.name.empty()) << text;
    try {
      const std::string result = RewriteLaunches(text, "a.asc");
      if (result == text) continue;
      ASSERT_EQ(without_launch_syntax(result), without_launch_syntax(text));
      ++changed;
    } catch (const MalformedLaunch& error) {
      ASSERT_LE(error.location().line, 1U + std::ranges::count(text, '\n')) << text;
    }
    ASSERT_GE(std::ranges::count(text, '<'), 3) << text;
  }
  EXPECT_GT(changed, 500);
}

// Quadratic work on any of these would take minutes.
TEST(LaunchRewriter, FinishesLongRepetitions) {
  constexpr int kRepeats = 50'000;
  for (const char* marked : {"@k```a < b```(x), ", "@k```1```(", "a::", "a<", "> ", "(", "\\ ", "R\"", "'\\", "/* "}) {
    const std::string text = absl::StrJoin(std::vector<const char*>(kRepeats, marked), "");
    EXPECT_TRUE(Rewrite(Unmark(text, false)) == Unmark(text, true)) << marked;
  }
}

TEST(KernelFinder, ListsWhatOtherSourcesCanLaunch) {
  const auto kernels = FindKernels(R"(
    typedef unsigned char* Address;
    using Floats = const float*;
    __global__ void declared(int);
    extern "C" __global__ __attribute__((noinline)) void plain(Address x, const Floats y, half* __restrict z,
                                                               const uint32_t n = f(1, 2)) { if (n) { g(); } }
    struct S { void f() {} };
    namespace a::b { extern "C" {
      [[maybe_unused]] inline __global__ void nested(unsigned long, std::array<int*, 2> v, const ns::T&, int w[]) {}
    } }
    __global__ void a::qualified(void) {}
    template <class T> __global__ void generic(T) {}
    static __global__ void internal() {}
    namespace { __global__ void unnamed() {} }
    __global__ void overloaded(int) {}
    __global__ void overloaded(float) {}
    void host() {})");
  std::vector<std::string> found;
  for (const Kernel& kernel : kernels) {
    found.push_back(absl::StrCat(kernel.is_inline ? "inline " : "", kernel.scope, "/", kernel.name));
    for (const auto& [type, name] : kernel.parameters) absl::StrAppend(&found.back(), "|", type, ":", name);
  }
  EXPECT_THAT(found,
              ElementsAre("/plain|void*:x|void*:y|void*:z|uint32_t:n",
                          "inline a::b/nested|unsigned long:|std::array<int*,2>:v|ns::T:|void*:", "a/qualified"));
}

TEST(CubeBranches, AreMarkedIfTheyDoMoreThanReturn) {
  const std::string note = absl::StrCat("(", kNoteCubeCode, ", ");
  for (const char* marked : {
           "if @ASCEND_IS_AIC` { f(); }",
           "if @(ASCEND_IS_AIC)` f();",
           "if @(!ASCEND_IS_AIV)` { if (a) { f(); } }",
           "if @ASCEND_IS_AIV` { return; } else f();",
           "if @(g_coreType != AscendC::AIV)` f();",
           "#define M if @(g_coreType == AIV)` f(); else { g(); }",
           "if ASCEND_IS_AIC { (void)x; return; } f();",
           "if ASCEND_IS_AIV { f(); } g();",
           "if (g_coreType == AIC) return; else f();",
           "if (a) f(); if (",
       }) {
    EXPECT_EQ(MarkCubeBranches(absl::StrReplaceAll(marked, {{"@", ""}, {"`", ""}})),
              absl::StrReplaceAll(marked, {{"@", note}, {"`", ")"}}));
  }
}

TEST(CoreMerger, GivesEachKindOfCoreItsOwnCode) {
  const auto spell = [](const std::string& text) { return Spell(TokenizedText(text).code()); };
  struct Case {
    const char* vector;
    const char* cube;
    const char* merged;
  };
  const Case cases[] = {
      {"int a; void f() { g(); }", "int a; void f() { g(); }", "int a; void f() { g(); }"},
      {"void f(int x) { g(); }", "void f(int x) { (void)x; }", "void f(int x) { CUBE { (void)x; } else { g(); } }"},
      {"void f() { a = b; };", "void f() {\nb = a; };", "void f() { NOTE CUBE { b = a; } else { a = b; } };"},
      {"void f() { a = 1; }", "void f() { a = 2; }", "void f() { CUBE { a = 2; } else { a = 1; } }"},
      {"void f() { g(); }", "void f() {\n# 1 \"b.h\"\ng(2); }", "void f() { NOTE CUBE { g(2); } else { g(); } }"},
      {"void f() { ((void)0); }", "void f() { g(); }", "void f() { NOTE CUBE { g(); } else { ((void)0); } }"},
      {"int f() { return x; }", "int f() {\nreturn -1; }", "int f() { CUBE { return -1; } else { return x; } }"},
      {"int f() { return x; }", "int f() {\nreturn {}; }", "int f() { CUBE { return {}; } else { return x; } }"},
      {"int f() { return x; }", "int f() {\nreturn g(); }", "int f() { NOTE CUBE { return g(); } else { return x; } }"},
      {"void f() { g(); h(); }", "void f() { g(); }", "void f() { CUBE { g(); } else { g(); h(); } }"},
      {"void f() { g(); h(); }", "void f() {\ng(); }", "void f() { NOTE CUBE { g(); } else { g(); h(); } }"},
      {"struct S { S() : a{1}, b{2} { g(); } private: int a; };", "struct S { S() : a{1}, b{2} {} private: int c(); };",
       "struct S { S() : a{1}, b{2} { CUBE {} else { g(); } } private: int c(); int a; };"},
      {"namespace a { int x; int z; }", "namespace a { int x; } namespace b { int y; } namespace a { int z; }",
       "namespace a { int x; } namespace b { int y; } namespace a { int z; }"},
      {"struct alignas(8) S { void f() { g(); } };", "struct alignas(8) S { void f() {} };",
       "struct alignas(8) S { void f() { CUBE {} else { g(); } } };"},
      {"enum A : int {}; struct S s{1};", "enum A : int {}; enum B : int {}; struct S s{2};",
       "enum A : int {}; enum B : int {}; struct S s_on_cube_cores{2}; struct S s{1};"},
      {"int a; int b;", "int b; int a; int c;", "int a; int b; int c;"},
      {"__global__ void v() { g(); }", "__global__ void c() { g(); }",
       "__global__ void c() { NOTE CUBE { g(); } } __global__ void v() { CUBE {} else { g(); } }"},
      {"using T = int; T x{}; int f() { return x + s.x; }", "using T = long; T x{}; int f() { return x + s.x; }",
       "using T_on_cube_cores = long; T_on_cube_cores x_on_cube_cores{}; using T = int; T x{}; "
       "int f() { CUBE { return x_on_cube_cores + s.x; } else { return x + s.x; } }"},
  };
  for (const auto& [vector, cube, merged] : cases) {
    EXPECT_EQ(spell(MergeCores(vector, cube)),
              spell(absl::StrReplaceAll(merged, {{"NOTE", absl::StrCat(kNoteCubeCode, ";")},
                                                 {"CUBE", "if (::foothill::ascendc::OnCubeCore())"}})));
  }
  EXPECT_THROW(MergeCores("int a;", "int a;\n#pragma pack(1)\nstruct S {};"), std::invalid_argument);
}

TEST(CoreMerger, RefusesWhatItCannotGiveEachKindOfCore) {
  const auto refuses = [](const std::string& vector, const std::string& cube, const char* rule) {
    const std::string marker = "# 7 \"a.asc\"\n";
    EXPECT_THAT([&] { MergeCores(marker + vector, marker + cube); },
                ::testing::ThrowsMessage<std::invalid_argument>(::testing::StartsWith(absl::StrCat("a.asc:7: ", rule))))
        << cube;
  };
  for (const char* member :
       {"int c;", "int c{1};", "int c = f();", "int c[f(1)];", "int : 3;", "void (*c)(int);", "decltype(x) c;",
        "A<void(int)> c;", "union { int c; };", "struct C {} c;", "alignas(8) char c;", "virtual void f() {}"}) {
    refuses("struct S { int a; };", absl::StrCat("struct S { ", member, " int a; };"), "a data member");
  }
  refuses("struct S { int a; int b; };", "struct S { int b; int a; };", "a data member");
  for (const char* member : {"static int c;", "using C = int;", "enum { c };", "struct C { int c; };", "int c() const;",
                             "S() : a(1) {}", "private:", "static_assert(true);"}) {
    EXPECT_NO_THROW(MergeCores("struct S { int a; };", absl::StrCat("struct S { int a; ", member, " };"))) << member;
  }
  refuses("constexpr int f() { return 1; }", "constexpr int f() { return 2; }", "a constexpr function");
  for (const auto& [rest, rule] : {
           std::pair("struct S { int a[n]; };", "a data member"),
           std::pair("struct S { static constexpr int f() { return n; } };", "a constexpr function"),
           std::pair("struct B { int n; }; using A = B; struct S : A { int f() { return n; } };",
                     "n must be qualified"),
       }) {
    refuses(absl::StrCat("const int n = 1; ", rest), absl::StrCat("const int n = 2; ", rest), rule);
  }
}

TEST(NameLookup, TellsAVariableFromItsNamesakes) {
  // @ marks the `n` of the global namespace and that of `own`.
  for (const char* marked : {
           "struct S { int f() { return n + ::@n; } int n; }; int g(S s, S* p) { return s.n + p->n + S::n + @n; }",
           "struct S { int a, n; }; struct T { A<B>* n; }; struct U { union { int n; }; int f() { return n; } };",
           "struct S { int n(); enum { a = 1 }; }; struct T { enum { a, n }; int f() { return n; } };",
           "struct S { S(); int f(); int n; }; S::S() : n(1) {} int S::f() { return n; }",
           "template <class T> struct S { int f(); int n; }; template <class T> int S<T>::f() { return n; }",
           "struct S { int f(); }; int S::f() { return @n; } struct T : S { int g() { return @n; } };",
           "struct B { int n; }; struct C : B {}; struct D : public C { int f() { return n; } };",
           "int f(int a, const T& n) { return n; } void g(T* n); int h(int a = @n) { return a * @n; }",
           "template <int n> struct S { int a[n]; }; template <class n> n f(n a) { return n(a); } S<@n> s;",
           "void f() { g(@n); { T* n = 0; g(n); } g(a * @n, a & @n); int a = @n, n = 1; g(n); }",
           "void f() { for (int n = 0; n < 2; ++n) { g(n); } g(@n); h([](int n) { return n; }, @n); }",
           "void f() { for (int @n = 0;;) g(@n); int a[] = {b * @n, c}; a[0] = b < @n; out << @n; }",
           "void f() { struct L { int g() { return n; } int n; }; g(@n); }",
           "void f() { a && @n == 1 && g(); g(__builtin_offsetof(S<@n>, n), @n); int n[@n]; g(n); }",
           "void f() { using n = A<@n>; n a; }",
           "T f(U& a, int n); T g(const U& n); T a(b * @n);",
           "enum class E { n, m = n }; enum F { a = @n }; E e = E::n;",
           "namespace a { int n; int f() { return n + ::@n; } } int g() { return a::n + @n; }",
           "namespace a { int n; int f(); } int a::f() { return n; } int g() { using a::n; return n; }",
           "namespace own { int @n; } namespace b = own; namespace c { using own::@n; int d = @n + b::@n; }",
       }) {
    const std::string expected = absl::StrCat("int @n = 1; ", marked);
    const std::string text = absl::StrReplaceAll(expected, {{"@", ""}});
    const TokenizedText tokenized(text);
    const References references = NameLookup(tokenized.code()).Find("n", {"", "::own"});
    TextEdits edits;
    for (const Token* token : references.certain) edits.Insert(tokenized.Offset(*token), "@");
    for (const Token* token : references.doubtful) edits.Insert(tokenized.Offset(*token), "?");
    EXPECT_EQ(std::move(edits).ApplyTo(text), expected);
  }
}

TEST(CommandLine, SortsArgumentsAndNamesOutputsAsACompilerDoes) {
  const CommandLine line({"-I", "x.cpp", "d/a.asc", "b.o", "-MMD", "-include", "p.h", "-x", "c++", "c.txt", "-c"});
  EXPECT_EQ(line.goal(), CommandLine::kObject);
  EXPECT_THAT(line.Select(Argument::kSource), ElementsAre("d/a.asc", "c.txt"));
  EXPECT_THAT(line.Select(Argument::kOption), ElementsAre("-I", "x.cpp"));
  EXPECT_THAT(line.OutputOption("d/a.asc"), ElementsAre("-o", "a.o"));
  EXPECT_THAT(line.DependencyOptions("d/a.asc"), ElementsAre("-MMD", "-MF", "a.d", "-MQ", "a.o"));
  EXPECT_THAT(CommandLine({"-MD", "-MTt", "-oout/p.o"}).DependencyOptions("a.asc"),
              ElementsAre("-MD", "-MTt", "-MF", "out/p.d"));
  EXPECT_EQ(line.DependencyFile("d/a.asc"), "a.d");
  EXPECT_EQ(CommandLine({"-MD", "-MFx.d"}).DependencyFile("a.asc"), "x.d");
  EXPECT_EQ(CommandLine({"-E", "-c"}).goal(), CommandLine::kPreprocess);
  for (const Words& bad : {Words{"a.asc", "-o"}, Words{"-c", "a.asc", "b.asc", "-o", "c.o"}, Words{"@arguments"}}) {
    EXPECT_THROW(CommandLine{bad}, std::invalid_argument) << bad.back();
  }
  EXPECT_EQ(QuoteForShell({"c++", "-Ia b", "it's", ""}), R"(c++ '-Ia b' 'it'\''s' '')");
}

}  // namespace
}  // namespace foothill::cc
