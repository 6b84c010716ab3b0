// SPDX-License-Identifier: MIT
#include "core/workspace/Models.h"
#include "core/workspace/Removal.h"
#include "core/workspace/Systems.h"
#include "tests/support/Harness.h"
#include "tests/support/PublicData.h"

using namespace decant;
using namespace decant::test;

class TestWorkspace : public QObject {
    Q_OBJECT

private slots:
    void pastedAddressesAreTidied()
    {
        for (const char* typed : {"https://Host:44300/sap/S;v=2?sap-client=001",
                                  " host:44300/sap/S;v=2/$metadata?sap-client=001&sap-language=EN\n",
                                  "HTTPS://host:44300/sap/S;v=2//?$format=json&sap-client=001#top"}) {
            const System system = must(checked({.name = "a", .url = QLatin1String(typed)}));
            QCOMPARE(system.origin(), "https://host:44300/sap/S;v=2/ 001");
            QVERIFY(must(checked(system)) == system);
        }
    }

    void unsafeOrWrongSystemsAreRefused()
    {
        CONTAINS(errorOf(checked({.name = "a", .url = "http://erp.invalid/"})), "plain http");
        CONTAINS(errorOf(checked({.name = "a", .url = "https://u:hidden@h/"})), "holds a user or a secret");
        CONTAINS(errorOf(checked({.name = "a", .url = "file:///x"})), "not a web address");
        CONTAINS(errorOf(checked({.name = "a", .url = "h", .client = "1"})), "three digits");
        CONTAINS(errorOf(checked({.name = " ", .url = "h"})), "name is needed");
        CONTAINS(
            errorOf(checked({.name = "a",
                             .url = "h",
                             .logon = {.method = Logon::Method::OAuth, .user = "c", .tokenUrl = "http://t.invalid/"}})),
            "token address uses plain http");
    }

    void aSecretFileIsOwnerOnlyAndReadAsSaved()
    {
        Harness h;
        QFile file(h.folder.filePath("secret"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("\xEF\xBB\xBF p\xC3\xA4ss \r\n\r\n") > 0 && file.flush());
        const System system{
            .logon = {.method = Logon::Method::Basic, .secret = {SecretRef::Place::File, file.fileName()}}};
        file.setPermissions(QFile::ReadOwner | QFile::ReadOther);
        CONTAINS(errorOf(readSecrets(system, {}, *h.keychain, {})), "open to other users");
        file.setPermissions(QFile::ReadOwner);
        QCOMPARE(*must(readSecrets(system, {}, *h.keychain, {})).logon, " päss ");
    }

    void anotherClientReloadsInFullAfterAConfirmation()
    {
        Harness h(500);
        h.run();
        h.system.client = "200";
        const Result<System> asked = saveSystem(h.workspace, h.system, {}, Approval::Ask, {});
        QCOMPARE(asked.error().kind, Error::Kind::NeedsApproval);
        CONTAINS(asked.error().message, "Things");
        QCOMPARE(must(h.workspace.get<System>(h.system.id)).client, "");
        h.saveSystem();
        h.set().erase(0, 400);
        const Run run = h.run();
        QCOMPARE(outcome(run), "succeeded +100 ~0 =0 -500");
        CONTAINS(h.log(run), "address or client has changed");
    }

    void collidingNamesGetASuffix()
    {
        const Entity entity{.key = {"_id"}, .fields = {{"_id"}, {"name"}, {"Name"}, {"_owner_value"}, {"_BATCH_ID"}}};
        QCOMPARE(namesIn(must(defaultTable(entity)).columns),
                 (QStringList{"_id_2", "name", "Name_2", "_owner_value", "_BATCH_ID_2"}));
    }

    void aTableIsCreatedFromTheMetadata()
    {
        Harness h;
        h.add("vendors", {.name = "Our \"vendors\"", .fields = {"isblocked", "CreationDate"}});
        QCOMPARE(
            h.sql("SELECT name, type FROM pragma_table_info('Our \"vendors\"') LIMIT 5"),
            (Rows{"Vendor|TEXT", "IsBlocked|INTEGER", "CreationDate|TEXT", "LastChangeDateTime|TEXT", "_id|INTEGER"}));
        QCOMPARE(namesIn(must(h.workspace.list<Model>())), QStringList{"Our \"vendors\""});
    }

    void aBadCallChangesNothing()
    {
        Harness h;
        h.add();
        const auto add = [&](const QStringList& entities, const TableOptions& options = {}) {
            return errorOf(addTables(h.workspace, h.system.id, entities, options, {}));
        };
        CONTAINS(add({"Thing"}), "Did you mean Things?");
        CONTAINS(add({"Things"}), "already exists");
        CONTAINS(add({"Vendors"}, {.fields = {"Citty"}}), "Did you mean City?");
        CONTAINS(add({"Vendors"}, {.name = "sqlite_x"}), "reserved");
        QCOMPARE(must(h.workspace.list<Table>()).size(), 1U);
        QCOMPARE(must(h.workspace.list<Model>()).size(), 1U);
    }

    void aRenamedTableKeepsItsRows()
    {
        Harness h;
        Table table = h.add();
        h.run();
        for (const QString& name : {u"THINGS"_s, u"Stuff"_s}) {
            table.name = name;
            must(saveTable(h.workspace, {must(h.workspace.get<Model>(table.modelId)), table}, {}));
            QCOMPARE(h.stored(name), h.source());
        }
        QCOMPARE(outcome(h.run("Stuff")), "succeeded +0 ~0 =100 -0");
    }

    void aRefreshKeepsChoicesAndNamesChanges()
    {
        Harness h;
        const Table table = h.add("Things", {.fields = {"Name"}});
        h.set().properties[2].name = "Total";
        QCOMPARE(must(refreshModel(h.workspace, table.modelId, {})), "New fields: Total. Removed fields: Amount.");
        QVERIFY(must(h.workspace.get<Table>(table.id)) == table);
        h.set().properties[1].name = "Title";
        CONTAINS(must(refreshModel(h.workspace, table.modelId, {})), "Removed fields: Name");
        QVERIFY(must(must(h.workspace.get<Model>(table.modelId)).entity.field("Name")).isLost);
    }

    void removalSaysWhatGoes()
    {
        Harness h;
        h.system.logon = {Logon::Method::Basic, "u"};
        h.saveSystem({u"p"_s});
        h.run();
        CONTAINS(errorOf(removeSystem(h.workspace, h.system.id, Approval::Ask, {})),
                 "stored rows (100), the raw landing and the history of Things");
        QCOMPARE(h.stored().size(), 100);
        must(removeSystem(h.workspace, h.system.id, Approval::Given, {}));
        QCOMPARE(h.sql("SELECT name FROM sqlite_schema WHERE tbl_name = 'Things'"), Rows());
        QVERIFY(must(history(h.workspace)).empty() && h.keychain->entries.isEmpty());
    }

    void aCommitThatTheCatalogMissedStillCounts()
    {
        Harness h;
        Run run = h.run();
        run.status = Run::Status::Running;
        run.counts = {};
        must(must(h.workspace.catalog()).saveRun(run));
        QCOMPARE(outcome(must(history(must(Workspace::open(h.workspace.paths().root, {})))).at(0)),
                 "succeeded +100 ~0 =0 -0");
    }

    void aNewerFormatIsRefusedUntouched()
    {
        for (const auto file : {&Paths::catalog, &Paths::copy}) {
            const Harness h;
            const QString path = (h.workspace.paths().*file)();
            must(must(sqlite::Database::open(path, {})).execute(u"PRAGMA user_version = 99"_s));
            const QByteArray before = readFile(path);
            CONTAINS(errorOf(Workspace::open(h.workspace.paths().root, {})), "newer Decant");
            QCOMPARE(readFile(path), before);
        }
    }
};

QTEST_GUILESS_MAIN(TestWorkspace)
#include "tst_workspace.moc"
