// SPDX-License-Identifier: MIT
#include "core/sources/odata/Csdl.h"

#include <QXmlStreamReader>

namespace decant::odata::csdl {
namespace {

constexpr int deepestAnnotation = 8;

class Parser {
public:
    explicit Parser(const QByteArray& xml) : m_xml(xml) {}

    Result<Document> parse()
    {
        while (!m_xml.atEnd() && !m_xml.isStartElement())
            if (m_xml.readNext() == QXmlStreamReader::DTD)
                return fail(tr("The $metadata has a document type declaration, which OData does not allow."));
        if (!is(u"Edmx"))
            return fail(tr("The answer is not an OData $metadata document."),
                        tr("The address should be a service's root, or an SAP Gateway host."));
        m_document.isV4 = attribute("Version").startsWith(u'4');
        readEnvelope();
        if (m_xml.error() == QXmlStreamReader::PrematureEndOfDocumentError)
            return fail(Error::Kind::Transient, tr("The $metadata was cut off before its end."));
        if (m_xml.hasError())
            return fail(tr("The $metadata is not valid XML at line %1: %2")
                            .arg(QString::number(m_xml.lineNumber()), m_xml.errorString()));

        // Only now are all aliases known.
        for (const auto& [target, annotations] : m_targeted)
            m_document.targeted[m_document.resolve(target)].insert(annotations);
        return std::move(m_document);
    }

private:
    bool is(QStringView name) const { return m_xml.isStartElement() && m_xml.name() == name; }
    QString attribute(const char* name) const { return m_xml.attributes().value(QLatin1String(name)).toString(); }

    Annotations sapAttributes() const
    {
        Annotations found;
        for (const QXmlStreamAttribute& attribute : m_xml.attributes())
            if (attribute.namespaceUri() == u"http://www.sap.com/Protocols/SAPData")
                found.insert(attribute.name().toString(), {attribute.value().toString()});
        return found;
    }

    void readEnvelope()
    {
        while (!m_xml.atEnd()) {
            m_xml.readNext();
            if (!is(u"Schema") && !is(u"Include") && !is(u"Using"))
                continue;
            const QString space = attribute("Namespace");
            if (const QString alias = attribute("Alias"); !alias.isEmpty())
                m_document.aliases.insert(alias, space);
            if (is(u"Schema"))
                readSchema(space + u'.');
        }
    }

    void readSchema(const QString& prefix)
    {
        while (m_xml.readNextStartElement()) {
            const QString name = prefix + attribute("Name");
            if (is(u"EntityType") || is(u"ComplexType")) {
                readType({Type::Kind::Structured, name, attribute("BaseType")});
            } else if (is(u"EnumType")) {
                readType({Type::Kind::Enum, name});
            } else if (is(u"TypeDefinition")) {
                readType({Type::Kind::Alias, name, attribute("UnderlyingType")});
            } else if (is(u"EntityContainer")) {
                readContainer(name);
            } else if (is(u"Association")) {
                readAssociation();
            } else if (is(u"Annotations") && attribute("Qualifier").isEmpty()) {
                readAnnotations(m_targeted.emplace_back(attribute("Target"), Annotations()).second);
            } else {
                m_xml.skipCurrentElement();
            }
        }
    }

    void readType(Type type)
    {
        type.annotations = sapAttributes();
        while (m_xml.readNextStartElement()) {
            if (is(u"Key")) {
                for (; m_xml.readNextStartElement(); m_xml.skipCurrentElement())
                    type.key << attribute("Name");
            } else if (is(u"Property")) {
                const int length = std::max(attribute("MaxLength").toInt(), attribute("Precision").toInt());
                type.properties.push_back({attribute("Name"), attribute("Type"), length, attribute("Scale").toInt(),
                                           attribute("Nullable") != "false", sapAttributes()});
                readAnnotations(type.properties.back().annotations);
            } else if (is(u"NavigationProperty")) {
                readNavigation(type.name);
            } else {
                readAnnotation(type.annotations);
            }
        }
        m_document.types.insert(type.name, type);
    }

    /// V4's form of a constraint.
    void readNavigation(const QString& owner)
    {
        Constraint constraint{.type = owner, .targetType = attribute("Type").remove("Collection(").remove(u')')};
        for (; m_xml.readNextStartElement(); m_xml.skipCurrentElement()) {
            if (is(u"ReferentialConstraint")) {
                constraint.properties << attribute("Property");
                constraint.targetProperties << attribute("ReferencedProperty");
            }
        }
        m_document.constraints.push_back(constraint);
    }

    /// V2's.
    void readAssociation()
    {
        QMap<QString, QString> typesByRole;
        Constraint constraint;
        while (m_xml.readNextStartElement()) {
            if (!is(u"ReferentialConstraint")) {
                typesByRole.insert(attribute("Role"), attribute("Type"));
                m_xml.skipCurrentElement();
                continue;
            }
            while (m_xml.readNextStartElement()) {
                const bool isTarget = is(u"Principal");
                (isTarget ? constraint.targetType : constraint.type) = typesByRole.value(attribute("Role"));
                for (; m_xml.readNextStartElement(); m_xml.skipCurrentElement())
                    (isTarget ? constraint.targetProperties : constraint.properties) << attribute("Name");
            }
        }
        if (constraint.type.isEmpty())
            constraint = {.type = typesByRole.values().value(0), .targetType = typesByRole.values().value(1)};
        m_document.constraints.push_back(constraint);
    }

    void readContainer(const QString& container)
    {
        while (m_xml.readNextStartElement()) {
            if (!is(u"EntitySet")) {
                m_xml.skipCurrentElement();
                continue;
            }
            m_document.sets.push_back({attribute("Name"), container, attribute("EntityType"), sapAttributes()});
            readAnnotations(m_document.sets.back().annotations);
        }
    }

    void readAnnotations(Annotations& into)
    {
        while (m_xml.readNextStartElement())
            readAnnotation(into);
    }

    /// Skips any other element. A qualified annotation is a variant for some special use.
    void readAnnotation(Annotations& into)
    {
        if (is(u"Annotation") && attribute("Qualifier").isEmpty())
            readValue(into, attribute("Term").section(u'.', -1), 0);
        else
            m_xml.skipCurrentElement();
    }

    void readValue(Annotations& into, const QString& path, int depth)
    {
        static const QStringList constants{"String", "Bool", "PropertyPath"};
        for (const QXmlStreamAttribute& attribute : m_xml.attributes())
            if (constants.contains(attribute.name()))
                into[path] << attribute.value().toString();
        while (m_xml.readNextStartElement()) {
            if (constants.contains(m_xml.name()))
                into[path] << m_xml.readElementText(QXmlStreamReader::SkipChildElements);
            else if (depth < deepestAnnotation && (is(u"Record") || is(u"Collection")))
                readValue(into, path, depth + 1);
            else if (depth < deepestAnnotation && is(u"PropertyValue"))
                readValue(into, path + u'/' + attribute("Property"), depth + 1);
            else
                m_xml.skipCurrentElement();
        }
    }

    QXmlStreamReader m_xml;
    Document m_document;
    std::vector<std::pair<QString, Annotations>> m_targeted;
};

} // namespace

QString Document::resolve(const QString& name) const
{
    const qsizetype dot = name.section(u'/', 0, 0).lastIndexOf(u'.');
    return dot < 0 ? name : aliases.value(name.first(dot), name.first(dot)) + name.sliced(dot);
}

const Type* Document::type(const QString& name) const
{
    const auto found = types.constFind(resolve(name));
    return found == types.cend() ? nullptr : &*found;
}

Result<Document> parse(const QByteArray& xml)
{
    return Parser(xml).parse();
}

} // namespace decant::odata::csdl
