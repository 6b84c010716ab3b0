// SPDX-License-Identifier: MIT
#include "core/sources/join/JoiningSource.h"

#include "core/sources/Records.h"
#include "core/sources/join/JoinedRead.h"

namespace decant {

namespace {

class JoiningSource : public Source {
public:
    explicit JoiningSource(std::unique_ptr<Source> source) : m_source(std::move(source)) {}

    Result<QString> test() override { return m_source->test(); }
    QDateTime clock() const override { return m_source->clock(); }
    Result<std::vector<EntitySummary>> entities(const QString& search) override { return m_source->entities(search); }

    Result<> ping(const Entity& entity) override
    {
        const QString first = joinsIn(entity.locator).first;
        return m_source->ping(isJoined(entity.locator) ? Entity{.name = first, .locator = first} : entity);
    }

    Result<Entity> describe(const QString& entity) override
    {
        if (!isJoined(entity))
            return m_source->describe(entity);
        TRY_SET(const JoinShape* shape, shapeOf(entity));
        return shape->entity;
    }

    Result<QStringList> neighboursOf(const Entity& entity) override
    {
        if (!isJoined(entity.locator))
            return m_source->neighboursOf(entity);
        TRY_SET(const JoinShape* shape, shapeOf(entity.locator));
        QStringList all;
        for (const JoinShape::Part& part : shape->parts) {
            TRY_SET(const QStringList own, m_source->neighboursOf(part.entity));
            all << own;
        }
        return all;
    }

    Result<Pushdown> pushDown(const Entity& entity, const Query& filter) override
    {
        if (!isJoined(entity.locator))
            return m_source->pushDown(entity, filter);
        TRY_SET(const JoinShape* shape, shapeOf(entity.locator));
        Pushdown all;
        for (const Query& term : filter.conjuncts()) {
            TRY_SET(const Pushdown own, shared(*shape, term));
            all.sent = Query::allOf({all.sent, own.sent});
            all.local = Query::allOf({all.local, own.local});
            all.sentText += (all.sentText.isEmpty() || own.sentText.isEmpty() ? QString() : u"; "_s) + own.sentText;
            all.sentIsAll &= own.sentIsAll;
        }
        return all;
    }

    Result<std::optional<qint64>> count(const ReadRequest& request) override
    {
        return isJoined(request.entity.locator) ? std::nullopt : m_source->count(request);
    }

    Result<std::unique_ptr<Cursor>> read(const ReadRequest& request) override
    {
        if (!isJoined(request.entity.locator))
            return m_source->read(request);
        TRY_SET(const JoinShape* shape, shapeOf(request.entity.locator));
        const std::vector<SortKey> order = request.limit ? request.order : std::vector<SortKey>();
        if (std::ranges::any_of(order, [&](const SortKey& key) { return shape->origins.value(key.field).part > 0; }))
            return cannotSort(request.entity);
        TRY_SET(const JoinedRead read, JoinedRead::of(*m_source, *shape, request, order.empty()));
        return request.limit ? read.first(*request.limit, order) : read.all();
    }

    Result<std::vector<RowBatch>> readKeys(const ReadRequest& request, std::span<const Key> keys) override
    {
        if (!isJoined(request.entity.locator))
            return m_source->readKeys(request, keys);
        TRY_SET(const JoinShape* shape, shapeOf(request.entity.locator));
        TRY_SET(const JoinedRead read, JoinedRead::of(*m_source, *shape, request, false));
        return read.withKeys(keys);
    }

    Result<> tryOut(const ReadRequest& request) override
    {
        return isJoined(request.entity.locator) ? Result<>() : m_source->tryOut(request);
    }

    Result<Companion> companionOf(const Entity& entity, const Field& field) override
    {
        return m_source->companionOf(entity, field);
    }

private:
    Result<const JoinShape*> shapeOf(const QString& locator)
    {
        if (!m_shapes.contains(locator)) {
            TRY_SET(JoinShape shape, JoinShape::of(*m_source, joinsIn(locator)));
            m_shapes.emplace(locator, std::move(shape));
        }
        return &m_shapes.at(locator);
    }

    /// Narrowing the part of a left join would keep the row, with NULL.
    Result<Pushdown> shared(const JoinShape& shape, const Query& term)
    {
        const std::optional<size_t> index = shape.partOf(term);
        if (!index)
            return Pushdown{.local = term, .sentIsAll = false};
        const JoinShape::Part& part = shape.parts[*index];
        TRY_SET(Pushdown own, m_source->pushDown(part.entity, shape.inOwnNames(term)));
        const auto joinedName = [&](const QString& field) { return part.joinedName(field); };
        own.sent = renamed(own.sent, joinedName);
        own.local = renamed(own.local, joinedName);
        if (part.join.kind == Join::Kind::Left)
            return Pushdown{.local = own.local.selectsEverything() ? term : own.local, .sentIsAll = false};
        return own;
    }

    std::unique_ptr<Source> m_source;
    std::map<QString, JoinShape> m_shapes;
};

} // namespace

std::unique_ptr<Source> joining(std::unique_ptr<Source> source)
{
    return std::make_unique<JoiningSource>(std::move(source));
}

} // namespace decant
