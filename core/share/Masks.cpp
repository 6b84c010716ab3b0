// SPDX-License-Identifier: MIT
#include "core/share/Masks.h"

#include "core/base/FileLock.h"
#include "core/store/RowSink.h"

#include <QMessageAuthenticationCode>
#include <QRandomGenerator>
#include <QSaveFile>

namespace decant {

namespace {

constexpr qsizetype keyBytes = 32;

Result<QByteArray> keyIn(const QString& path)
{
    TRY_SET(const FileLock lock, tryLock(path + ".lock", std::chrono::seconds(5)));
    if (QSaveFile made(path); lock && !QFile::exists(path) && made.open(QIODevice::WriteOnly) &&
                              made.setPermissions(QFile::ReadOwner | QFile::WriteOwner)) {
        std::array<quint32, keyBytes / 4> random{};
        QRandomGenerator::system()->fillRange(random.data(), random.size());
        made.write(QByteArrayView(std::as_bytes(std::span(random))).toByteArray());
        made.commit();
    }
    QFile file(path);
    const QByteArray key = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (key.size() != keyBytes)
        return fail(tr("The key for hash masks in %1 cannot be read.").arg(path),
                    tr("Restore it, or remove it to have all hashes change."));
    return key;
}

sqlite::Database::Function masking(std::function<QByteArray(const QString&)> mask)
{
    return [mask = std::move(mask), masked = QByteArray()](std::span<const Value> arguments) mutable {
        const std::optional<std::string> text = exactText(arguments[0], FieldType::Decimal, {});
        masked = text ? mask(toQString(*text)) : QByteArray();
        return text ? Value(viewOf(masked)) : Value();
    };
}

} // namespace

Result<> defineMasks(sqlite::Database& database, const QString& keyFile)
{
    TRY_SET(const QByteArray key, keyIn(keyFile));
    database.define(
        "decant_hash", masking([key](const QString& text) {
            return QMessageAuthenticationCode::hash(text.toUtf8(), key, QCryptographicHash::Sha256).first(16).toHex();
        }));
    database.define("decant_last4", masking([](const QString& text) {
                        const QList<uint> all = text.toUcs4();
                        QString kept = u"****"_s;
                        for (const uint each : all.size() > 4
                                                   ? all.last(4)
                                                   : QList<uint>()) // The last four of a short value are all of it.
                            kept += QChar::fromUcs4(each);
                        return kept.toUtf8();
                    }));
    return {};
}

QString treated(const QString& value, Treatment treatment)
{
    if (treatment == Treatment::Show)
        return value;
    if (treatment == Treatment::Hide)
        return u"NULL"_s;
    return treatment == Treatment::Redact ? u"'***'"_s : u"decant_%1(%2)"_s.arg(nameOf(treatment), value);
}

} // namespace decant
