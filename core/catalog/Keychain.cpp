// SPDX-License-Identifier: MIT
#include "core/catalog/Keychain.h"

#include <QDeadlineTimer>
#include <QThread>
#include <qt6keychain/keychain.h>

#include <future>

namespace decant {
namespace {

using namespace std::chrono_literals;

constexpr auto unlockPatience = 60s;

QString otherPlaces()
{
    return tr("Where there is no desktop, keep the secret in an environment variable (--secret-env) or an owner-only "
              "file (--secret-file).");
}

Result<QString> outcomeOf(QKeychain::Job* job)
{
    if (job->error() == QKeychain::EntryNotFound)
        return fail(tr("The keychain no longer holds this system's secret."), tr("Enter it again."));
    if (job->error() != QKeychain::NoError)
        return fail(tr("The keychain cannot be used: %1.").arg(job->errorString()), otherPlaces());
    const auto* read = qobject_cast<QKeychain::ReadPasswordJob*>(job);
    return read ? read->textData() : QString();
}

/// QtKeychain's jobs share one queue that has no lock and no timeout, so all start on the main thread.
template <class Job>
Result<QString> perform(const QString& entry, const QString& secret, const Cancel& cancel)
{
    auto promise = std::make_shared<std::promise<Result<QString>>>();
    auto outcome = promise->get_future();
    QMetaObject::invokeMethod(qApp, [=] {
        auto* job = new Job(u"Decant"_s, qApp);
        job->setKey(entry);
        if constexpr (std::is_same_v<Job, QKeychain::WritePasswordJob>)
            job->setTextData(secret);
        QObject::connect(job, &Job::finished, [promise](QKeychain::Job* done) { promise->set_value(outcomeOf(done)); });
        job->start();
    });

    for (const QDeadlineTimer deadline(unlockPatience); outcome.wait_for(2ms) != std::future_status::ready;) {
        TRY(cancel.check());
        if (deadline.hasExpired())
            return fail(tr("The keychain did not answer. It may be locked."), otherPlaces());
        if (QThread::currentThread() == qApp->thread())
            QCoreApplication::processEvents();
    }
    return outcome.get();
}

} // namespace

Result<QString> Keychain::read(const QString& entry, const Cancel& cancel)
{
    return perform<QKeychain::ReadPasswordJob>(entry, {}, cancel);
}

Result<> Keychain::write(const QString& entry, const QString& secret, const Cancel& cancel)
{
    TRY(perform<QKeychain::WritePasswordJob>(entry, secret, cancel));
    return {};
}

Result<> Keychain::remove(const QString& entry, const Cancel& cancel)
{
    TRY(perform<QKeychain::DeletePasswordJob>(entry, {}, cancel));
    return {};
}

} // namespace decant
