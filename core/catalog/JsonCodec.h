// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/DefinitionJson.h"

#include <QJsonArray>
#include <QJsonDocument>

/// How toJson and fromJson work. A type takes part by a function `members(T&, visit)` that lists its members once, for
/// both directions, and by DECANT_STORED in the same file.
namespace decant {

/// A member that is left out while it has its default, as most columns' have.
template <class T>
struct Sparse {
    T& member;
};

template <class T>
Sparse(T&) -> Sparse<T>;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, QString> || std::is_same_v<T, QDateTime> ||
                 std::is_same_v<T, QDate> || std::is_same_v<T, QTime>;

template <class T>
concept Optional = requires(T value) { value.has_value(); };

template <class T>
QJsonValue encode(const T& value)
{
    if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, QDateTime>) {
        return value.isValid() ? QJsonValue(value.toUTC().toString(Qt::ISODateWithMs)) : QJsonValue();
    } else if constexpr (std::is_same_v<T, QDate> || std::is_same_v<T, QTime>) {
        return value.isValid() ? QJsonValue(value.toString(Qt::ISODate)) : QJsonValue();
    } else if constexpr (Scalar<T>) {
        return QJsonValue::fromVariant(QVariant::fromValue(value));
    } else if constexpr (Optional<T>) {
        return value ? encode(*value) : QJsonValue();
    } else if constexpr (std::ranges::range<T>) {
        QJsonArray array;
        for (const auto& item : value)
            array.append(encode(item));
        return array;
    } else {
        QJsonObject object;
        T copy = value;
        members(copy, [&](const char* name, const auto& each) {
            if constexpr (!requires { each.member; })
                object.insert(QLatin1String(name), encode(each));
            else if (each.member != std::remove_cvref_t<decltype(each.member)>())
                object.insert(QLatin1String(name), encode(each.member));
        });
        return object;
    }
}

template <class T>
void decode(const QJsonValue& json, T& value)
{
    if (json.isUndefined() || json.isNull())
        return;
    if constexpr (std::is_enum_v<T>) {
        value = fromName<T>(json.toString()).value_or(value);
    } else if constexpr (Scalar<T>) {
        value = json.toVariant().value<T>();
    } else if constexpr (Optional<T>) {
        decode(json, value.emplace());
    } else if constexpr (std::ranges::range<T>) {
        for (const QJsonValueConstRef item : json.toArray())
            decode(item, value.emplace_back());
    } else {
        const QJsonObject object = json.toObject();
        members(value, [&](const char* name, auto&& each) {
            if constexpr (requires { each.member; })
                decode(object.value(QLatin1String(name)), each.member);
            else
                decode(object.value(QLatin1String(name)), each);
        });
    }
}

template <class T>
QJsonObject toJson(const T& value)
{
    return encode(value).toObject();
}

template <class T>
T fromJson(const QJsonObject& json)
{
    T value;
    decode(json, value);
    return value;
}

template <class T>
QString toJsonText(const T& value)
{
    return QString::fromUtf8(QJsonDocument(toJson(value)).toJson(QJsonDocument::Compact));
}

template <class T>
T fromJsonText(const QString& text)
{
    return fromJson<T>(QJsonDocument::fromJson(text.toUtf8()).object());
}

#define DECANT_STORED(T)                                                                                               \
    template QJsonObject toJson(const T&);                                                                             \
    template T fromJson<T>(const QJsonObject&);                                                                        \
    template QString toJsonText(const T&);                                                                             \
    template T fromJsonText<T>(const QString&)

} // namespace decant
