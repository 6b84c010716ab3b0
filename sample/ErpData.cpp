// SPDX-License-Identifier: MIT
#include "sample/ErpData.h"

#include "sample/Dice.h"

#include <array>

namespace sample {
namespace {

using enum Type;

constexpr size_t itemsPerOrder = 4;
constexpr size_t costCenterCount = 120;
constexpr std::uint64_t daysCovered = 1460;

struct Column {
    Property property;
    std::function<Text(size_t row, Dice& dice)> value;
};

struct Place {
    const char* city;
    const char* country;
    const char* legalForm;
    const char* currency;
};

struct Material {
    const char* text;
    const char* unit;
    std::uint64_t cents;
};

constexpr std::array places{Place{"München", "DE", "GmbH", "EUR"},   Place{"Hamburg", "DE", "AG", "EUR"},
                            Place{"Köln", "DE", "KG", "EUR"},        Place{"Zürich", "CH", "AG", "CHF"},
                            Place{"Lyon", "FR", "SARL", "EUR"},      Place{"Torino", "IT", "S.p.A.", "EUR"},
                            Place{"Göteborg", "SE", "AB", "SEK"},    Place{"Łódź", "PL", "Sp. z o.o.", "PLN"},
                            Place{"Leeds", "GB", "Ltd", "GBP"},      Place{"Cleveland", "US", "Inc.", "USD"},
                            Place{"Eindhoven", "NL", "B.V.", "EUR"}, Place{"Linz", "AT", "GmbH", "EUR"}};

constexpr std::array materials{
    Material{"Hex bolt M8 x 40, zinc plated", "PC", 14}, Material{"Ball bearing 6204-2RS", "PC", 385},
    Material{"Hydraulic oil HLP 46", "L", 420},          Material{"Steel sheet 2 mm, cold rolled", "KG", 165},
    Material{"Copper cable 3 x 2.5 mm²", "M", 210},      Material{"Pallet, 1200 x 800", "PC", 1290},
    Material{"Safety gloves, size 9", "PAA", 340},       Material{"Pressure sensor 0-10 bar", "PC", 8650},
    Material{"Three-phase motor 1.5 kW", "PC", 31'900},  Material{"Seal ring 40 x 52 x 7", "PC", 128},
    Material{"Shipping carton 600 x 400", "PC", 96},     Material{"Maintenance, per hour", "H", 9500}};

Property referenceTo(const std::string& set, Property property)
{
    property.reference = set;
    return property;
}

std::string flag(bool value)
{
    return value ? "true" : "false";
}

Text sometimes(Dice& dice, std::uint64_t percent, std::string text)
{
    return dice.below(100) < percent ? Text(std::move(text)) : std::nullopt;
}

/// Functions of a row's number, which lets one set refer to another without looking into it.
class Erp {
public:
    explicit Erp(const ErpSize& size) : m_size(size) {}

    Dataset vendors() const
    {
        const Erp erp = *this;
        const auto name = [erp](size_t row, Dice& dice) {
            std::string text =
                dice.pick({"Nord", "Alpen", "Delta", "Euro", "Inter", "Prima", "Terra", "Vektor", "Hansa"});
            text += dice.pick({"stahl", "tech", "plast", "pack", "chem", "lux", "form", "therm", "flex"}) + ' ';
            text += dice.pick({"Components", "Logistics", "Supply", "Systems", "Tools", "& Partner", "Industrial"});
            return text + ' ' + erp.placeOf(row).legalForm;
        };
        return make(
            "Vendors", "Vendors", 1, vendorCount(),
            {{{"Vendor", "Vendor", String, 10}, [](size_t row, Dice&) { return vendorId(row); }},
             {{"VendorName", "Name", String, 80}, name},
             {{"City", "City", String, 40}, [erp](size_t row, Dice&) { return erp.placeOf(row).city; }},
             {{"PostalCode", "Postal code", String, 10}, [](size_t, Dice& d) { return padded(d.below(99'000), 5); }},
             {{"Country", "Country", String, 3}, [erp](size_t row, Dice&) { return erp.placeOf(row).country; }},
             {{"Currency", "Currency", String, 5}, [erp](size_t row, Dice&) { return erp.placeOf(row).currency; }},
             {{"PaymentTerms", "Payment terms", String, 4}, oneOf({"0001", "NT30", "NT60", "ZB14"})},
             {{"TaxNumber", "Tax number", String, 20},
              [](size_t, Dice& d) { return sometimes(d, 70, padded(d.below(999'999'999), 9)); }},
             {{"IsBlocked", "Blocked for posting", Boolean}, [](size_t, Dice& d) { return flag(d.below(25) == 0); }},
             {{"CreationDate", "Created on", Date}, [](size_t, Dice& d) { return day(d.below(200)); }},
             lastChange()});
    }

    Dataset costCenters() const
    {
        const auto name = [](size_t row, Dice& dice) {
            return dice.pick(
                       {"Assembly", "Maintenance", "Warehouse", "Quality", "Purchasing", "Sales", "IT", "Finance"}) +
                   ' ' + places.at(row % places.size()).city;
        };
        return make("CostCenters", "Cost centers", 3, costCenterCount,
                    {{{"ControllingArea", "Controlling area", String, 4}, [](size_t, Dice&) { return "A000"; }},
                     {{"CostCenter", "Cost center", String, 10}, [](size_t row, Dice&) { return costCenterId(row); }},
                     {{"ValidityEndDate", "Valid to", Date}, [](size_t, Dice&) { return "9999-12-31"; }},
                     {{"ValidityStartDate", "Valid from", Date}, [](size_t, Dice&) { return day(0); }},
                     {{"CostCenterName", "Name", String, 40}, name},
                     companyCode(),
                     {{"AnnualBudget", "Annual budget", Decimal, 15, 2},
                      [](size_t, Dice& d) { return sometimes(d, 85, money((50 + d.below(900)) * 100'000)); }},
                     lastChange()});
    }

    Dataset orders() const
    {
        const Erp erp = *this;
        const auto total = [erp](size_t row, Dice&) {
            std::uint64_t cents = 0;
            for (size_t item = row * itemsPerOrder; item < (row + 1) * itemsPerOrder; ++item)
                cents += erp.amountOf(item);
            return money(cents);
        };
        return make("PurchaseOrders", "Purchase orders", 1, m_size.orders,
                    {{{"PurchaseOrder", "Purchase order", String, 10}, [](size_t row, Dice&) { return orderId(row); }},
                     {{"OrderType", "Order type", String, 4}, oneOf({"NB", "NB", "NB", "FO", "UB"})},
                     companyCode(),
                     {referenceTo("Vendors", {"Vendor", "Vendor", String, 10}),
                      [erp](size_t row, Dice&) { return vendorId(erp.vendorOf(row)); }},
                     {{"OrderDate", "Order date", Date}, [erp](size_t row, Dice&) { return day(erp.dayOf(row)); }},
                     {{"NetAmount", "Net amount", Decimal, 15, 2}, total},
                     {{"Currency", "Currency", String, 5},
                      [erp](size_t row, Dice&) { return erp.placeOf(erp.vendorOf(row)).currency; }},
                     {{"Status", "Status", String, 12}, oneOf({"Completed", "Completed", "Released", "In approval"})},
                     {{"Incoterms", "Incoterms", String, 3},
                      [](size_t, Dice& d) { return sometimes(d, 60, d.pick({"EXW", "DAP", "FCA"})); }},
                     {{"LastChangeDateTime", "Last changed", Timestamp},
                      [erp](size_t row, Dice& d) { return d.timestampOn(erp.dayOf(row) + d.below(20)); }}});
    }

    Dataset items() const
    {
        const Erp erp = *this;
        return make(
            "PurchaseOrderItems", "Purchase order items", 2, m_size.orders * itemsPerOrder,
            {{referenceTo("PurchaseOrders", {"PurchaseOrder", "Purchase order", String, 10}),
              [](size_t row, Dice&) { return orderId(row / itemsPerOrder); }},
             {{"Item", "Item", String, 5}, [](size_t row, Dice&) { return padded((row % itemsPerOrder + 1) * 10, 5); }},
             {{"Material", "Material", String, 18},
              [erp](size_t row, Dice&) { return padded(204'100 + erp.materialOf(row), 10); }},
             {{"ShortText", "Short text", String, 40},
              [erp](size_t row, Dice&) { return materials.at(erp.materialOf(row)).text; }},
             {{"Quantity", "Quantity", Decimal, 13, 3},
              [erp](size_t row, Dice&) { return std::to_string(erp.quantityOf(row)) + ".000"; }},
             {{"Unit", "Unit", String, 3}, [erp](size_t row, Dice&) { return materials.at(erp.materialOf(row)).unit; }},
             {{"NetAmount", "Net amount", Decimal, 15, 2},
              [erp](size_t row, Dice&) { return money(erp.amountOf(row)); }},
             {{"CostCenter", "Cost center", String, 10},
              [](size_t, Dice& d) { return sometimes(d, 65, costCenterId(d.below(costCenterCount))); }},
             {{"DeliveryDate", "Delivery date", Date},
              [erp](size_t row, Dice& d) { return day(erp.dayOf(row / itemsPerOrder) + 3 + d.below(40)); }},
             {{"IsDelivered", "Delivery completed", Boolean}, [](size_t, Dice& d) { return flag(d.below(5) > 0); }}});
    }

    Dataset postings() const
    {
        std::vector<Column> columns{
            {{"AccountingDocument", "Document", String, 12},
             [](size_t row, Dice&) { return padded(100'000'000 + row, 12); }},
            companyCode(),
            {{"IsReversed", "Reversed", Boolean}, [](size_t, Dice& d) { return flag(d.below(30) == 0); }},
            lastChange()};
        const auto addGroup = [&](int count, const Property& property, const decltype(Column::value)& value) {
            for (int i = 1; i <= count; ++i) {
                columns.push_back({property, value});
                columns.back().property.name += std::to_string(i);
                columns.back().property.label += ' ' + std::to_string(i);
            }
        };
        addGroup(12, {"AssignmentCode", "Assignment", String, 10},
                 [](size_t, Dice& d) { return padded(d.below(9'999'999), 10); });
        addGroup(10, {"ReferenceText", "Text", String, 50},
                 [](size_t, Dice& d) { return sometimes(d, 90, materials.at(d.below(materials.size())).text); });
        addGroup(6, {"AmountInCurrency", "Amount", Decimal, 15, 2},
                 [](size_t, Dice& d) { return money(d.below(9'999'999)); });
        addGroup(4, {"LineCounter", "Counter", Int32},
                 [](size_t, Dice& d) { return std::to_string(d.below(100'000)); });
        addGroup(4, {"PostingDate", "Date", Date}, [](size_t, Dice& d) { return day(d.below(daysCovered)); });
        return make("Postings", "Journal postings", 1, m_size.postings, columns);
    }

private:
    static std::string vendorId(size_t vendor) { return padded(100'000 + vendor, 10); }
    static std::string costCenterId(size_t center) { return padded(41'000 + center * 10, 10); }
    static std::string orderId(size_t order) { return padded(4'500'000'000 + order, 10); }

    static decltype(Column::value) oneOf(const std::vector<std::string>& choices)
    {
        return [choices](size_t, Dice& dice) { return choices[dice.below(choices.size())]; };
    }

    static Column companyCode()
    {
        return {{"CompanyCode", "Company code", String, 4}, oneOf({"1000", "1000", "2000", "3000"})};
    }

    static Column lastChange()
    {
        return {{"LastChangeDateTime", "Last changed", Timestamp},
                [](size_t, Dice& dice) { return dice.timestampOn(200 + dice.below(daysCovered - 200)); }};
    }

    size_t vendorCount() const { return m_size.orders / 10 + 1; }
    const Place& placeOf(size_t vendor) const { return places.at(Dice(m_size.seed, vendor, 100).below(places.size())); }
    size_t vendorOf(size_t order) const { return Dice(m_size.seed, order, 101).below(vendorCount()); }
    size_t dayOf(size_t order) const { return 200 + order * (daysCovered - 200) / m_size.orders; }
    size_t materialOf(size_t item) const { return Dice(m_size.seed, item, 102).below(materials.size()); }
    std::uint64_t quantityOf(size_t item) const { return 1 + Dice(m_size.seed, item, 103).below(250); }
    std::uint64_t amountOf(size_t item) const { return quantityOf(item) * materials.at(materialOf(item)).cents; }

    Dataset make(const std::string& name, const std::string& label, size_t keyLength, size_t rows,
                 const std::vector<Column>& columns) const
    {
        Dataset set;
        set.name = name;
        set.label = label;
        set.keyLength = keyLength;
        for (const Column& column : columns)
            set.properties.push_back(column.property);
        set.generate(rows, [columns, seed = m_size.seed](size_t row, size_t column) {
            Dice dice(seed, row, column);
            return columns[column].value(row, dice);
        });
        return set;
    }

    ErpSize m_size;
};

} // namespace

std::vector<Dataset> erpData(const ErpSize& size)
{
    const Erp erp(size);
    return {erp.vendors(), erp.costCenters(), erp.orders(), erp.items(), erp.postings()};
}

} // namespace sample
