// SPDX-License-Identifier: MIT
#include "core/extract/RunQueue.h"
#include "core/sources/http/Gate.h"
#include "core/workspace/Systems.h"
#include "tests/support/Harness.h"
#include "tests/support/PublicData.h"

#include <QDirIterator>
#include <QProcess>
#include <QTcpServer>

using namespace decant;
using namespace decant::test;
using namespace std::chrono_literals;
using sample::Guard;
using sample::Reply;
using sample::Request;
using sample::State;

namespace {

const char* const password = "pä55 +&=word";

QString tested(const Harness& h, const Secrets& typed = {})
{
    const Result<QString> found = testSystem(h.workspace, h.system, typed, {});
    return found ? *found : found.error().text();
}

void useBasic(Harness& h, const char* typed = password)
{
    h.state()->guard = {Guard::Method::Basic, "EXTRACT", password};
    h.system.logon = {Logon::Method::Basic, "EXTRACT"};
    h.saveSystem({QString::fromUtf8(typed)});
}

void useOAuth(Harness& h, const QString& origin)
{
    h.state()->guard = {Guard::Method::OAuth, "client!1", password};
    h.system.logon = {.method = Logon::Method::OAuth, .user = "client!1", .tokenUrl = origin + "/oauth/token"};
    h.saveSystem({QString::fromUtf8(password)});
}

void runAll(const Harness& h)
{
    RunQueue queue;
    for (const Listed& table : must(h.workspace.list<Table>()))
        queue.add(must(orderRun(h.workspace, table.id)));
    QTRY_VERIFY_WITH_TIMEOUT(queue.isIdle(), 60'000);
}

/// A forward proxy with a logon, which hands every request to the harness's server whatever host it names.
sample::State proxyTo(Harness& h)
{
    return {.hook = [&h](Request request, State&) {
        if (request.header("proxy-authorization") != "Basic " + QByteArray("walker:gate").toBase64().toStdString())
            return Reply{.status = 407, .headers = {{"Proxy-Authenticate", "Basic realm=\"proxy\""}}};
        request.path.erase(0, request.path.find('/', std::string("http://").size()));
        const auto behind = h.state();
        return behind->guard.check(request).value_or(behind->answer(request));
    }};
}

} // namespace

class TestConnection : public QObject {
    Q_OBJECT

    QTemporaryDir m_certificates;

    QString file(const QString& name) const { return m_certificates.filePath(name); }

    sample::Listening tls(const QString& name, bool demandsClient = false) const
    {
        return {0, file(name + ".pem").toStdString(), file(name + ".key").toStdString(),
                demandsClient ? file("ca.pem").toStdString() : ""};
    }

private slots:
    void initTestCase()
    {
        const QString make =
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2 -keyout %1.key -out %1.pem -subj /CN=%1 ";
        const QString issued = make + "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE ";
        for (
            const QString& command :
            {make.arg("ca") + "-nodes", issued.arg("server") + "-nodes -addext subjectAltName=IP:127.0.0.1",
             issued.arg("elsewhere") + "-nodes", issued.arg("client") + "-passout pass:phrase",
             u"pkcs12 -export -in client.pem -inkey client.key -passin pass:phrase -passout pass:phrase -out client.p12"_s}) {
            QProcess openssl;
            openssl.setWorkingDirectory(m_certificates.path());
            openssl.start("openssl", command.split(u' '));
            QVERIFY2(openssl.waitForFinished() && openssl.exitCode() == 0, openssl.readAllStandardError().constData());
        }
    }

    void basicAndApiKeyLogOn()
    {
        Harness h;
        useBasic(h);
        QCOMPARE(tested(h), "Connected to an OData V4 service. Entity sets: 6.");
        h.state()->guard = {Guard::Method::ApiKey, "apikey", "k3y"};
        h.system.logon = {Logon::Method::ApiKey};
        CONTAINS(tested(h, {u"k3y"_s}), "Connected");
        CONTAINS(tested(h, {u"k3y\r\nX: 1"_s}), "line break");
        QCOMPARE(h.state()->guard.refusals, 0);
    }

    void aWrongPasswordIsTriedOnceUntilItIsFixed()
    {
        Harness h;
        for (const QString& name : {u"Things"_s, u"Vendors"_s, u"CostCenters"_s})
            h.run(name);
        const Rows before = h.stored();
        useBasic(h, "wrong");
        runAll(h);
        for (const Run& run : must(history(h.workspace, {.limit = 3})))
            CONTAINS(run.error, "401");
        CONTAINS(h.run().error, "not tried again");
        QCOMPARE(h.state()->guard.refusals, 1);
        QCOMPARE(h.stored(), before);

        CONTAINS(errorOf(replaceSecret(h.workspace, h.system, {u"also wrong"_s}, {})), "refused the logon");
        QCOMPARE(h.keychain->entries.values(), QStringList{"wrong"});
        must(replaceSecret(h.workspace, h.system, {QString::fromUtf8(password)}, {}));
        QCOMPARE(h.keychain->entries.size(), 1);
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =100 -0");
    }

    void aTestLiftsTheStopOnceTheAccountWorksAgain()
    {
        Harness h;
        useBasic(h);
        h.add();
        h.state()->guard.secret = "locked";
        CONTAINS(h.run().error, "refused the logon");
        h.state()->guard.secret = password;
        CONTAINS(h.run().error, "not tried again");
        CONTAINS(tested(h), "Connected");
        QCOMPARE(h.run().status, Run::Status::Succeeded);
    }

    void aLogonFormOrARefusingProxyIsTriedOnceToo()
    {
        Harness h;
        useBasic(h);
        h.add();
        h.state()->hook = [](const Request&, State&) {
            return Reply{200, "<html><input type='password'></html>", "text/html"};
        };
        CONTAINS(h.run().error, "logon page");
        CONTAINS(h.run().error, "not tried again");

        sample::Server proxy(proxyTo(h));
        h.system.proxy = {Proxy::Mode::Manual, QString::fromStdString(proxy.origin()), "walker"};
        h.saveSystem({.proxy = "wrong"});
        CONTAINS(h.run().error, "It refused this user");
        CONTAINS(h.run().error, "not tried again");
        QCOMPARE(proxy.state()->requests.size(), 1U);
    }

    void anOAuthTokenIsRenewedOnce()
    {
        Harness h;
        useOAuth(h, QString::fromStdString(h.server.origin()));
        h.add();
        h.quirks().pageCap = 10;
        h.onPage([](int page, const Request&, State& state) {
            if (page == 4)
                state.guard.oldestValidToken = state.guard.tokensIssued + 1;
            return std::nullopt;
        });
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
        QCOMPARE(h.state()->guard.tokensIssued, 3);

        h.state()->guard.oldestValidToken = 99;
        CONTAINS(h.run().error, "refused the logon");
        QCOMPARE(h.state()->guard.refusals, 3);
        CONTAINS(tested(h, {u"wrong"_s}), "Bad client credentials");
    }

    void secretsReachNeitherTheWorkspaceNorAnError()
    {
        Harness h;
        useBasic(h);
        h.run();
        h.onPage([](int, const Request& request, State&) {
            return Reply{403, request.header("authorization") + ' ' + password, "text/plain"};
        });
        CONTAINS(h.run().error, "Basic *** ***");
        for (QDirIterator files(h.workspace.paths().root, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            QVERIFY(!readFile(files.next()).contains(password));
            QVERIFY(files.filePath().contains("/locks/") || !files.fileInfo().permission(QFile::ReadOther));
        }
        QVERIFY(!QFileInfo(h.workspace.paths().root).permission(QFile::ReadOther));
    }

    void redirectsStayOnTheSystem()
    {
        Harness h;
        sample::Server other({});
        useBasic(h);
        h.state()->hook = [&](const Request& request, State&) {
            if (request.path.starts_with("/v2/"))
                return std::optional<Reply>();
            return std::optional(Reply{.status = 302, .headers = {{"Location", "/v2/$metadata"}}});
        };
        CONTAINS(tested(h), "Connected to an OData V2");
        h.state()->hook = [&](const Request&, State&) {
            return Reply{.status = 302, .headers = {{"Location", other.origin() + "/saml2?x=1"}}};
        };
        CONTAINS(tested(h), "single-sign-on");
        QVERIFY(other.state()->requests.empty());
    }

    void faultsNameTheirCauseAndChangeNothing_data()
    {
        QTest::addColumn<QString>("cause");
        for (const char* cause : {"logon page", "cut off before its end", "not valid JSON", "not OData",
                                  "Transaction 0F61 at 2027", "No right. Code X/1.", "HTTP 503"})
            QTest::newRow(cause) << cause;
    }

    void faultsNameTheirCauseAndChangeNothing()
    {
        QFETCH(QString, cause);
        const QHash<QString, Reply> replies{
            {"logon page", Reply::logonPage()},
            {"cut off before its end", {.body = R"({"value":[]}            )", .cutOff = true}},
            {"not valid JSON", {200, R"({"value":[{"Id":1})"}},
            {"not OData", {200, R"({"status":"ok"})"}},
            {"Transaction 0F61 at 2027",
             {500,
              R"({"error":{"code":"A","message":{"value":"Dump"},"innererror":{"transactionid":"0F61","timestamp":"2027"}}})"}},
            {"No right. Code X/1.",
             {403, "<error><code>X/1</code><message>No right</message></error>", "application/xml; charset=utf-8"}},
            {"HTTP 503", {503}}};
        Harness h;
        h.quirks().pageCap = 10;
        h.run();
        const Rows before = h.sql("SELECT * FROM Things");
        h.set().put({"10", "changed", "1"});
        h.onPage(
            [&](int page, const Request&, State&) { return page > 3 ? std::optional(replies[cause]) : std::nullopt; });
        const Run run = h.run();
        QCOMPARE(run.status, Run::Status::Failed);
        CONTAINS(run.error, cause);
        QCOMPARE(h.sql("SELECT * FROM Things"), before);
        QCOMPARE(h.sql("SELECT name FROM sqlite_schema WHERE name LIKE '%stage%'"), Rows());
    }

    void anUnreachableHostIsNamedAtOnce()
    {
        Harness h;
        h.run();
        QTcpServer closed;
        QVERIFY(closed.listen(QHostAddress::LocalHost));
        h.system.url = u"http://127.0.0.1:%1/v4/"_s.arg(closed.serverPort());
        h.system.timeoutSeconds = 1;
        CONTAINS(tested(h), "did not answer within 1 seconds");
        closed.close();
        h.saveSystem();
        CONTAINS(h.run().error, "the connection was refused");
        QCOMPARE(h.clock->waitedMilliseconds.load(), 0);
        QCOMPARE(h.stored(), h.source());
    }

    void transientFaultsAreRetriedAsTheServerAsks()
    {
        Harness h;
        const std::vector<Reply> faults{
            {.status = 429, .headers = {{"Retry-After", "120"}}},
            {.status = 503,
             .headers = {{"Date", "Sat, 02 Jan 2027 10:00:00 GMT"}, {"Retry-After", "Sat, 02 Jan 2027 10:00:30 GMT"}}},
            {502},
            {.body = "{\"value\":[]}", .cutOff = true}};
        h.onPage([&](int page, const Request&, State&) {
            return page <= 4 ? std::optional(faults[page - 1]) : std::nullopt;
        });
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
        const qint64 jitter = h.clock->waitedMilliseconds - (120'000 + 30'000 + 2000 + 4000);
        QVERIFY(jitter >= 0 && jitter < 500);

        for (const auto& [status, tries] : {std::pair(429, 5), std::pair(403, 1), std::pair(410, 1)}) {
            h.onPage([code = status](int, const Request&, State&) { return Reply{code}; });
            h.takeRequests();
            QCOMPARE(h.run().status, Run::Status::Failed);
            QCOMPARE(h.takeRequests().filter("/Things?").size(), tries);
        }
    }

    void wellCompressedAnswersAreNoBomb()
    {
        Harness h(1);
        h.onPage([](int, const Request& request, State& state) {
            Reply reply = state.answer(request);
            reply.body.append(size_t{12} << 20U, ' ');
            const QByteArray deflated = qCompress(QByteArray::fromStdString(reply.body)).mid(4);
            return Reply{.body = deflated.toStdString(), .headers = {{"Content-Encoding", "deflate"}}};
        });
        QCOMPARE(outcome(h.run()), "succeeded +1 ~0 =0 -0");
    }

    void theCeilingHoldsAcrossTables()
    {
        Harness h;
        h.system.parallel = 2;
        h.saveSystem();
        for (const QString& name : {u"Things"_s, u"Vendors"_s, u"CostCenters"_s, u"PurchaseOrders"_s, u"Postings"_s})
            h.add(name);
        h.state()->latency = 40ms;
        runAll(h);
        QCOMPARE(h.state()->mostAtOnce, 2);
        QCOMPARE(h.stored("Postings"), h.source("Postings"));
    }

    void fewerSlotsAreUsedUnderLoad()
    {
        Gate gate({});
        gate.overloaded();
        QCOMPARE(gate.slotsInUse(), 2);
        gate.observeWait(1s);
        gate.observeWait(5s);
        QCOMPARE(gate.slotsInUse(), 1);
        for (int i = 0; i < 100; ++i)
            gate.observeWait(1s);
        QCOMPARE(gate.slotsInUse(), 4);
    }

    void aManualProxyCarriesTokenRequestsToo()
    {
        Harness h;
        sample::Server proxy(proxyTo(h));
        h.system.url = "http://erp.invalid/v4/";
        h.system.allowHttp = true;
        h.system.proxy = {Proxy::Mode::Manual, QString::fromStdString(proxy.origin())};
        useOAuth(h, "http://tokens.invalid");
        CONTAINS(tested(h), "HTTP 407");
        h.system.proxy.user = "walker";
        CONTAINS(tested(h, {.proxy = "wrong"}), "HTTP 407");
        h.saveSystem({.proxy = "gate"});
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
        QVERIFY(h.state()->guard.tokensIssued > 0);
        QVERIFY(h.takeRequests().isEmpty());
    }

    void theDesktopsProxyIsUsedButNotForLoopback()
    {
        Harness h;
        sample::Server proxy(proxyTo(h));
        qputenv("http_proxy", QByteArray::fromStdString(proxy.origin()));
        const auto restore = qScopeGuard([] { qunsetenv("http_proxy"); });
        CONTAINS(tested(h), "Connected");
        h.system.url = "http://erp.invalid/v4/";
        h.system.allowHttp = true;
        CONTAINS(tested(h), "HTTP 407");
    }

    void certificatesAreVerified()
    {
        Harness h(100, "/v4/", tls("server"));
        CONTAINS(tested(h), "issued by \"ca\", is not trusted");
        CONTAINS(tested(h), "TLS inspection");
        h.system.caFile = file("ca.pem");
        h.saveSystem();
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
        h.system.caFile.clear();
        h.saveSystem();
        CONTAINS(h.run().error, "certificate");
        QCOMPARE(h.stored(), h.source());

        Harness misnamed(0, "/v4/", tls("elsewhere"));
        misnamed.system.caFile = file("ca.pem");
        CONTAINS(tested(misnamed), "for another host name (elsewhere)");
    }

    void clientCertificatesLogOn()
    {
        Harness h(100, "/v4/", tls("server", true));
        h.system.caFile = file("ca.pem");
        CONTAINS(tested(h), "certificate");
        h.system.logon = {
            .method = Logon::Method::Certificate, .certificateFile = file("client.pem"), .keyFile = file("client.key")};
        CONTAINS(tested(h, {u"phrase"_s}), "Connected");
        CONTAINS(tested(h, {u"wrong"_s}), "passphrase");
        h.system.logon = {.method = Logon::Method::Certificate, .certificateFile = file("client.p12")};
        h.saveSystem({u"phrase"_s});
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
    }
};

QTEST_GUILESS_MAIN(TestConnection)
#include "tst_connection.moc"
