// SPDX-License-Identifier: MIT
#include "tests/support/Items.h"

#include <QRegularExpression>
#include <thread>

using namespace decant;
using namespace decant::test;
using enum MapRules::Event;

namespace {

Rows scriptLines(const Items& h, const Run& run)
{
    return h.log(run).split(u'\n').filter(QRegularExpression("^Script"));
}

class TestScripts : public QObject {
    Q_OBJECT

private slots:
    void aFieldScriptIsAnExpressionOrSetsAnswer()
    {
        Items h({{"1", "ab", "cd", "0.1"}});
        const std::vector<std::pair<QString, QString>> cases{
            {"source.A + '-' + source['B']", "ab-cd"},
            {"source.A.toUpperCase(); // loud", "AB"},
            {"var n = source.A.length;\nif (n > 1) answer = 'long'; else answer = 'short';", "long"},
            {"let answer = source.Id + 1;", "2"},
            {"answer = (function (s) { return s.B; })(source);", "cd"},
            {"if (source.Id > 5) answer = 1;", "NULL"},
            {"source.Big === null", "true"},
            {"({a: [source.Id]})", "{\"a\":[1]}"},
            {"Object.keys(source).slice(0, 3).join()", "Id,A,B"},
            {"'NULL'.toLowerCase()", "null"},
            {"[typeof XMLHttpRequest, typeof require, typeof Qt, typeof console].join()",
             "undefined,undefined,undefined,undefined"}};
        for (int i = 0; const auto& [script, expected] : cases)
            must(h.map({.column = u"c%1"_s.arg(i++), .script = script}));
        must(h.map({.column = "sum", .type = FieldType::Decimal, .script = "source.Amount + 0.2"}));
        must(h.map({.column = "day", .type = FieldType::DateTime, .script = "new Date(Date.UTC(2024, 1, 29, 13))"}));
        QCOMPARE(outcome(h.run()), "succeeded +1 ~0 =0 -0");
        for (int i = 0; const auto& [script, expected] : cases)
            QCOMPARE(h.shown(u"c%1"_s.arg(i++)), Rows{expected});
        QCOMPARE(h.shown("sum = 0.3, day, _as_sent"), Rows{"1|2024-02-29 13:00:00|NULL"});
    }

    void exactNumbersPassThroughUndamaged()
    {
        Items h({{"1", "", "", "12345678901234567.12345678", "9007199254740993"},
                 {"2", "", "", "0.00000001", "-9007199254740991"}});
        must(h.map({.column = "Amount", .script = "source.Amount"}));
        must(h.map({.column = "Big", .script = "source.Big"}));
        must(h.map({.column = "text", .script = "source.Amount"}));
        must(h.map({.column = "tag", .script = "'n' + source.Big"}));
        h.on(Before, "target.Big = source.Big; source.Amount = source.Amount;");
        h.run();
        QCOMPARE(h.shown("Big, tag, text, _as_sent ->> 'Amount'"),
                 (Rows{"9007199254740993|n9007199254740993|12345678901234567.12345678|12345678901234567.12345678",
                       "-9007199254740991|n-9007199254740991|0.00000001|NULL"}));
    }

    void mistakesAreRefusedWhenTheMapIsSaved()
    {
        Items h;
        CONTAINS(errorOf(h.map({.column = "x", .script = "var a = 1;\nanswer = a +* 2;"})),
                 "In line 2 of the script of x: SyntaxError");
        CONTAINS(errorOf(h.map({.column = "x", .script = "var a = 1; a + 1"})), "no answer");
        CONTAINS(errorOf(h.map({.column = "x", .script = "source.Amonut"})),
                 "no source.Amonut, which the script of x uses. Did you mean Amount?");
        CONTAINS(errorOf(h.edit([](Table& table) { table.rules.on(Before) = {"target.nope = 1"}; })), "no target.nope");
        CONTAINS(errorOf(h.edit([](Table& table) { table.rules.on(Before) = {"if (source.A) { error = true; }"}; })),
                 "fail(message)");
        CONTAINS(errorOf(h.map({.column = "x", .script = "ignore = true; answer = 1"})), "reject(message)");
        must(h.map({.column = "x", .script = "'source.unknown' /* source.either */"}));
    }

    void aFieldThatAScriptNamesIsReadWithoutAColumn()
    {
        Items h({{"1", "a", "b"}});
        must(h.map({.column = "B", .remove = true}));
        must(h.map({.column = "both", .script = "`${source.A}${source.B}`"}));
        h.run();
        QCOMPARE(h.shown("both"), Rows{"ab"});
    }

    void functionsOfOnStartSeeTheRow()
    {
        Items h({{"1", "a", "b"}});
        h.on(Start, "function all() { return source.A + source.B + action; }");
        must(h.map({.column = "x", .script = "all()"}));
        h.run();
        QCOMPARE(h.shown("x"), Rows{"abinsert"});
    }

    void datesAreInUtcOnEveryMachine()
    {
        Items h({sample::Row{"1", "2024-07-01 22:00:00"}});
        must(h.map({.column = "same", .type = FieldType::DateTime, .script = "new Date(source.A)"}));
        must(h.map({.column = "day", .type = FieldType::Date, .script = "new Date(2024, 6, 1)"}));
        must(h.map({.column = "parts",
                    .script = "[new Date(Date.parse(source.A)).getHours(), new Date() instanceof Date, new "
                              "Date('2024/07/01').toString()].join()"}));
        h.run();
        QCOMPARE(h.shown("same, day, parts, _as_sent"),
                 Rows{"2024-07-01 22:00:00|2024-07-01|22,true,2024-07-01 00:00:00|NULL"});
    }

    void eventsRunInTheirOrder()
    {
        Items h({{"1", "a"}, {"2", "b"}});
        h.on(Start, "let rows = 0;\nfunction say(text) { log.info(text); }\nsay('start');");
        must(h.map({.column = "Id", .script = "say('key ' + action); answer = source.Id;"}));
        h.on(Before, "say('before ' + action + ' ' + target.Id + ' ' + target.A + '>' + source.A); if (source.A == "
                     "'skip') ignore = true;");
        must(h.map({.column = "A", .script = "say('field ' + action); answer = source.A.toUpperCase();"}));
        h.on(After, "say('after ' + target.A); ++rows;");
        h.on(Complete, "log.warn(rows, 'rows, last', source.Id, target.A);");
        QCOMPARE(scriptLines(h, h.run()).replaceInStrings("Script: ", ""),
                 (Rows{"start", "key undefined", "before insert 1 null>a", "field insert", "after A", "key undefined",
                       "before insert 2 null>b", "field insert", "after B", "Script warning: 2 rows, last 2 B"}));
        h.put({"1", "skip"});
        const Run run = h.run();
        QCOMPARE(
            scriptLines(h, run).replaceInStrings("Script: ", ""),
            (Rows{"start", "key undefined", "before update 1 A>skip", "after A", "Script warning: 1 rows, last 1 A"}));
        QCOMPARE(outcome(run), "succeeded +0 ~0 =0 -0");
        QCOMPARE(run.counts.ignored, 1);
        QCOMPARE(h.shown("A"), (Rows{"A", "B"}));
    }

    void onBeforeSetsSourceAndTargetValues()
    {
        Items h({{"1", "a", "b"}});
        h.on(Before, "source.A += '!'; target.B = target.B || 'first';");
        h.run();
        h.put({"1", "c", "d"});
        h.run();
        QCOMPARE(h.shown("A, B"), Rows{"c!|first"});
        h.on(Before, "\ntarget.Id = 5;");
        CONTAINS(outcome(h.run()),
                 "In line 2 of the script onBefore, for the row 1: TypeError: target.Id cannot be set");
    }

    void ignoreMakesUpdateOnlyAndInsertOnlyLoads()
    {
        Items h({sample::Row{"1", "a"}});
        h.run();
        h.on(Before, "var ignore = action == 'insert';");
        h.put({"1", "b"});
        h.put({"2", "c"});
        QCOMPARE(outcome(h.run()), "succeeded +0 ~1 =0 -0");
        QCOMPARE(h.shown("Id, A"), Rows{"1|b"});
        h.on(Before, "ignore = action == 'update';");
        h.put({"1", "d"});
        QCOMPARE(outcome(h.run()), "succeeded +1 ~0 =0 -0");
        QCOMPARE(h.shown("Id, A"), (Rows{"1|b", "2|c"}));
    }

    void aScriptThatEndsTheRunLeavesTheTable_data()
    {
        QTest::addColumn<int>("event");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* name, int event, const char* code, const char* message) {
            QTest::newRow(name) << event << QString::fromUtf8(code) << QString::fromUtf8(message);
        };
        constexpr int field = -1;
        add("endless", field, "while (source.Id == 2) {} answer = 1;",
            "failed The time limit of 1.0 s has stopped the script of A, for the row 2.");
        add("endless despite catch", 1, "for (;;) try { for (;;); } catch (e) {}",
            "has stopped the script onBefore, for the row 1.");
        add("endless pattern", field, "/a*a*a*b/.test('a'.repeat(100000))", "has stopped the script of A");
        add("throwing", field, "var a;\r\nanswer = source.Id == 2 ? a.b : 1;",
            "failed In line 2 of the script of A, for the row 2: TypeError");
        add("throwing text", 2, "\n\nif (source.Id == 2) throw 'no';",
            "In line 3 of the script onAfter, for the row 2: no");
        add("recursing", field, "(function f() { return 1 + f(); })()", "RangeError");
        add("fail in onStart", 0, "fail('closed')", "failed Failed by the script onStart: closed");
        add("ignore in onStart", 0, "ignore = true", "cancelled");
        add("fail in onBefore", 1, "try { fail('bad ' + source.A); } catch (e) {}",
            "Failed by the script onBefore, for the row 1: bad new");
        add("fail in onAfter", 2, "fail(target.A)", "Failed by the script onAfter, for the row 1: new");
        add("fail in onComplete", 3, "fail('too few')", "Failed by the script onComplete: too few");
    }

    void aScriptThatEndsTheRunLeavesTheTable()
    {
        QFETCH(const int, event);
        QFETCH(const QString, code);
        QFETCH(const QString, message);
        Items h({{"1", "a"}, {"2", "b"}});
        h.run();
        const Rows before = h.everything();
        h.put({"1", "new"});
        must(h.edit([&](Table& table) {
            table.limits.scriptSeconds = 1;
            (event < 0 ? table.columns[1].script : table.rules.scripts.at(event)) = {code};
        }));
        CONTAINS(outcome(h.run()), message);
        QCOMPARE(h.everything(), before);
    }

    void anErrorInAHelperNamesItsOwnLine()
    {
        Items h({sample::Row{"1", "a"}});
        h.on(Start, "function half(n) {\n  return missing / 2;\n}");
        must(h.map({.column = "x", .script = "half(source.Id)"}));
        CONTAINS(outcome(h.run()),
                 "In line 2 of the script onStart, for the row 1: ReferenceError: missing is not defined");
    }

    void aCancelStopsAScript()
    {
        Items h({sample::Row{"1", "a"}});
        must(h.edit([](Table& table) {
            table.limits.scriptSeconds = MapLimits::mostScriptSeconds;
            table.rules.on(Before) = {"for (;;);"};
        }));
        const Cancel cancel;
        const std::jthread user([&] {
            QThread::msleep(500);
            cancel.request();
        });
        QCOMPARE(outcome(h.run("Things", {}, cancel)), "cancelled");
    }

    void theLogOfScriptsIsBounded()
    {
        Items h({sample::Row{"1", "a"}});
        h.on(Start, "for (var i = 0; i < 5000; ++i) log(i);");
        const Run run = h.run();
        QCOMPARE(scriptLines(h, run).size(), 1000);
        CONTAINS(h.log(run), "Further lines of scripts are left out.");
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestScripts)
#include "tst_scripts.moc"
