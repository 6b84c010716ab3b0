// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"
#include "core/workspace/Related.h"
#include "core/workspace/Removal.h"
#include "tests/support/InstanceHarness.h"

using namespace decant;
using namespace decant::test;
using sample::servicenow::column;

namespace {

Entity described(const Harness& h, const QString& name)
{
    h.workspace.forgetMetadata(h.system.id);
    return must(describeEntity(h.workspace, h.system.id, name, {}));
}

QString labelsOf(const Entity& entity, const QString& field)
{
    QStringList labels;
    for (const Choice& choice : must(entity.field(field)).choices)
        labels << choice.value + u'=' + choice.label;
    labels.sort();
    return labels.join(u',');
}

} // namespace

class TestDictionary : public QObject {
    Q_OBJECT

private slots:
    void columnsComeThroughTheInheritanceChain()
    {
        InstanceHarness h;
        const Entity incident = described(h, " INCIDENT ");
        QCOMPARE(incident.lineage, (QStringList{"incident", "task"}));
        QCOMPARE(incident.fields.size(), h.table().rows.properties.size());
        QCOMPARE(incident.ownFields().first(2), (QStringList{"sys_id", "number"}));
        QCOMPARE(must(incident.field("time_worked")).type, FieldType::Duration);
        QCOMPARE(must(incident.field("caller_id")).reference, "sys_user");
        QVERIFY(!incident.ownFields().contains("work_notes"));
        QVERIFY(!described(h, "task").field("caller_id"));
        QVERIFY(!described(h, "sys_user").field("user_password"));
        QCOMPARE(namesIn(must(searchEntities(h.workspace, h.system.id, "incident", {}))),
                 (QStringList{"incident", "incident_caller"}));
    }

    void choicesAreTheNearestTablesInTheUsersLanguage()
    {
        InstanceHarness h;
        QCOMPARE(labelsOf(described(h, "task"), "state"), "1=Open,2=Work in Progress,3=Closed Complete");
        QCOMPARE(labelsOf(described(h, "incident"), "state"), "1=New,2=In Progress,3=On Hold,6=Resolved,7=Closed");
        h.setValue(0, "preferred_language", "de", "sys_user");
        CONTAINS(labelsOf(described(h, "incident"), "state"), "1=Neu,2=In Progress");
        CONTAINS(labelsOf(described(h, "incident"), "priority"), "1=1 - Kritisch");
    }

    void aCurrencyColumnNamesTheLocale()
    {
        const InstanceHarness h;
        CONTAINS(must(described(h, "cmdb_ci").field("cost")).label, "currency of the API user's locale: DE");
    }

    void aClosedDictionaryFallsBackToRows()
    {
        for (const char* closed : {"sys_db_object", "sys_dictionary"}) {
            InstanceHarness h;
            h.table(closed).isClosed = true;
            h.hide(0, 120);
            h.add("incident", {.filter = "priority<=4^opened_at<javascript:gs.daysAgo(-9000)"});
            const Run run = h.run("incident");
            QCOMPARE(h.storedIds(), h.readableIds());
            CONTAINS(h.log(run), "stored as text");
            QCOMPARE(h.sql("SELECT DISTINCT typeof(priority) FROM incident"), Rows{"text"});
            CONTAINS(errorOf(describeEntity(h.workspace, h.system.id, "nothing", {})), "no table nothing");
        }
    }

    void untypedColumnsCompareAsTheirValuesSuggest()
    {
        InstanceHarness h;
        h.table("sys_dictionary").isClosed = true;
        const Table table = h.add("incident", {.filter = "opened_at>31.12.1999"});
        h.run("incident");
        RowSet rows;
        const RowRequest request{.query = "priority<10^opened_at>31.12.1999^opened_at<javascript:gs.daysAgo(-9000)"};
        must(readRows(h.workspace, table.id, request, rows, {}));
        QCOMPARE(rows.rows.size(), 300U);
    }

    void fieldsThatTheDictionaryHidesAreStillCopied()
    {
        InstanceHarness h;
        h.run("incident");
        const QStringList fields = described(h, "incident").ownFields();
        QSet<QString> ofTask;
        const Rows names = h.readableIds("sys_dictionary", "name");
        for (const QString& row : names.filter(QRegularExpression(uR"(\btask\b)"_s)))
            ofTask.insert(row.section(u'|', 0, 0));
        h.table("sys_dictionary").hidesRow = [ofTask](const std::string& id) {
            return ofTask.contains(QString::fromStdString(id));
        };
        const Entity partly = described(h, "incident");
        for (const QString& field : fields)
            QVERIFY2(partly.field(field), qPrintable(field));
        const Run run = h.run("incident", {.full = true});
        QCOMPARE(outcome(run), "succeeded +0 ~0 =300 -0");
        QCOMPARE(run.counts.warnings, 0);
        CONTAINS(h.log(run), "Part of the dictionary is hidden");
    }

    void aTermThatTheInstanceDropsFailsTheRun()
    {
        InstanceHarness h;
        sample::Dataset& rows = h.addTable("u_log", {column("u_level", "Level", "integer")}).rows;
        rows.put({"a", "1"});
        rows.put({"b", "3"});
        h.add("u_log", {.filter = "u_level=1"});
        QCOMPARE(outcome(h.run("u_log")), "succeeded +1 ~0 =0 -0");
        rows.properties[1].name = "u_other"; // The dictionary still lists the old name.
        CONTAINS(h.log(h.run("u_log")), "ignores conditions on u_level");
        QCOMPARE(h.stored("u_log"), Rows{"a|1"});
    }

    void aReferencedTableOfASecondInstanceGetsItsName()
    {
        InstanceHarness h;
        h.add("task", {.name = "sys_user"});
        const Added added = must(addReferencedTables(h.workspace, h.add("incident").id, {}));
        QCOMPARE(added.problems, QStringList());
        QVERIFY(h.workspace.get<Table>(h.system.name + "_sys_user"));
    }

    void aParentTableLabelsEachRowByItsClass()
    {
        InstanceHarness h;
        for (const size_t row : {0U, 1U}) {
            h.setValue(row, "state", "3", "task");
            h.setValue(row, "sys_class_name", row == 0 ? "incident" : "task", "task");
        }
        const auto labels = [&] { return h.sql("SELECT state FROM task_display ORDER BY sys_id LIMIT 2"); };
        h.run("task");
        QCOMPARE(labels(), (Rows{"On Hold", "Closed Complete"}));
        h.table("sys_choice").isClosed = true;
        CONTAINS(h.log(h.run("task")), "sys_choice is closed");
        QCOMPARE(labels(), (Rows{"On Hold", "Closed Complete"}));
    }

    void aDictionaryThatClosesLaterChangesNoValue()
    {
        InstanceHarness h;
        h.run("incident");
        h.table("sys_dictionary").isClosed = true;
        QCOMPARE(outcome(h.run("incident", {.full = true})), "succeeded +0 ~0 =300 -0");
    }

    void newColumnsAreAddedAndLostOnesKept()
    {
        InstanceHarness h;
        sample::Dataset& rows = h.addTable("u_log", {column("u_old", "Old", "decimal")}).rows;
        rows.put({"a", "0.12345678901234567"});
        h.run("u_log");
        h.add("u_log", {.name = "ids", .fields = {"sys_id"}});
        rows.properties[1] = column("u_new", "New", "string");
        rows.put({"a", "x"});
        rows.put({"b", "y"});
        h.instance().describeTables();
        for (const char* expected : {"succeeded +1 ~1 =0 -0", "succeeded +0 ~0 =2 -0"}) {
            const Run run = h.run("u_log");
            QCOMPARE(outcome(run), QLatin1String(expected));
            QCOMPARE(run.counts.warnings, 1);
            QCOMPARE(h.sql("SELECT sys_id, round(u_old, 2), _as_sent ->> 'u_old', u_new FROM u_log"),
                     (Rows{"a|0.12|0.12345678901234567|x", "b|NULL|NULL|y"}));
        }
        h.run("ids");
        QCOMPARE(h.stored("ids"), (Rows{"a", "b"}));
    }

    void dotWalkedFieldsBecomeColumns()
    {
        InstanceHarness h;
        const Table table = h.add("incident", {.fields = {"caller_id", "Caller_id.manager.name"}});
        h.run("incident");
        h.run("sys_user");
        QCOMPARE(h.sql("SELECT \"caller_id.manager.name\" FROM incident ORDER BY sys_id"),
                 h.sql("SELECT m.name FROM incident i JOIN sys_user c ON c.sys_id = i.caller_id LEFT JOIN sys_user m "
                       "ON m.sys_id = c.manager ORDER BY i.sys_id"));
        const Model model = must(h.workspace.get<Model>(table.modelId));
        QCOMPARE(must(model.entity.field("caller_id.manager.name")).label, "Caller: Manager: Name");
        QVERIFY(namesIn(must(fieldsBehind(h.workspace, model, "cmdb_ci", {}))).contains("cmdb_ci.asset_tag"));
        QCOMPARE(outcome(h.run("incident", {.full = true})), "succeeded +0 ~0 =300 -0");
    }

    void aJournalGetsACompanionTable()
    {
        InstanceHarness h;
        CONTAINS(errorOf(addTables(h.workspace, h.system.id, {"task"}, {.fields = {"work_notes"}}, {})),
                 "journal field");
        const Extraction task = must(loadExtraction(h.workspace, h.add("task").id));
        QCOMPARE(must(addJournalTable(h.workspace, task, "work_notes", {})).tables.at(0).table.name, "task_work_notes");
        h.run("task_work_notes");
        QCOMPARE(h.storedIds("task_work_notes", "element"),
                 h.readableIds("sys_journal_field", "element").filter("work_notes"));
    }

    void unknownNamesAreReportedAndTheRestCreated()
    {
        InstanceHarness h;
        h.table("cmdb_ci").isClosed = true;
        const Added added = must(addTables(
            h.workspace, h.system.id, splitNames("Incident; sys_usr\r\nTASK, cmdb_ci, task,a^b"), TableOptions(), {}));
        QCOMPARE(namesIn(must(h.workspace.list<Table>())), (QStringList{"incident", "task"}));
        QCOMPARE(added.problems.size(), 3);
        CONTAINS(added.problems[0], "no table sys_usr. Did you mean sys_user?");
        CONTAINS(added.problems[1], "right to read cmdb_ci");
    }

    void theDisplayViewFollowsWhatIsExtracted()
    {
        InstanceHarness h(1);
        const std::string group = *h.table("sys_user_group").rows.value(1, 0);
        for (const auto& [field, value] :
             {std::pair("state", "2"), std::pair("priority", "9"), std::pair("assignment_group", group.c_str()),
              std::pair("caller_id", "gone")})
            h.setValue(0, field, value);
        const Table incident = h.add("incident");
        h.run("incident");
        const auto shown = [&] {
            return h.sql("SELECT state, priority, assignment_group, caller_id FROM incident_display").at(0);
        };
        QCOMPARE(shown(), u"In Progress|9|%1|gone"_s.arg(QString::fromStdString(group)));

        QCOMPARE(must(addReferencedTables(h.workspace, incident.id, {})).tables.size(), 3U);
        QCOMPARE(must(tablesDue(h.workspace)).size(), 4U);
        h.run("sys_user_group");
        QCOMPARE(shown(), "In Progress|9|Network|gone");
        QVERIFY(!namesIn(must(tablesDue(h.workspace))).contains("sys_user_group"));
        h.clock->waitedMilliseconds += qint64{7} * 86'400'000;
        QVERIFY(namesIn(must(tablesDue(h.workspace))).contains("sys_user_group"));

        h.change("sys_user_group", {.column = "name", .newName = "it's \"called\""});
        QCOMPARE(shown(), "In Progress|9|Network|gone");
        RowSet rows;
        must(readRows(h.workspace, incident.id, {.columns = {"state"}, .query = "state=2", .labels = true, .limit = 5},
                      rows, {}));
        QCOMPARE(*rows.rows.at(0).at(0).text, "In Progress");
        must(removeTable(h.workspace, must(h.workspace.get<Table>(u"sys_user_group"_s)).id, Approval::Given, {}));
        CONTAINS(shown(), QString::fromStdString(group));
        must(removeTable(h.workspace, incident.id, Approval::Given, {}));
        QCOMPARE(h.sql("SELECT name FROM sqlite_schema WHERE name LIKE 'incident%'"), Rows());
    }
};

QTEST_GUILESS_MAIN(TestDictionary)
#include "tst_dictionary.moc"
