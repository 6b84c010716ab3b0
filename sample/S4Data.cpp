// SPDX-License-Identifier: MIT
#include "sample/Sketch.h"
#include "sample/StandardData.h"

namespace sample {

namespace {

struct Outline {
    const char* service;
    const char* name;
    const char* fields;
};

constexpr std::array outlines{
    Outline{"API_COSTCENTER_SRV", "A_CostCenter",
            "*ControllingArea:code4=A000 *CostCenter:id10 *ValidityEndDate:date=9999-12-31 ValidityStartDate:date "
            "CompanyCode:ref4 CostCenterCategory:code1 "
            "CostCtrResponsiblePersonName:text20 ProfitCenter:ref10 CostCenterCurrency:code5=EUR "
            "CostCenterCreationDate:date"},
    Outline{"API_COSTCENTER_SRV", "A_CostCenterText",
            "*CostCenter:id10 *ControllingArea:code4=A000 *Language:language2 *ValidityEndDate:date=9999-12-31 "
            "CostCenterName:text20 CostCenterDescription:text40"},
    Outline{"API_COMPANYCODE_SRV", "A_CompanyCode",
            "*CompanyCode:id4 CompanyCodeName:text25 CityName:text25=Linz/Lyon Country:code3=AT/FR Currency:code5=EUR "
            "ChartOfAccounts:code4=INT ControllingArea:code4=A000"},
    Outline{"API_BUSINESS_PARTNER", "A_Supplier",
            "*Supplier:id10 SupplierName:text80 SupplierAccountGroup:code4 VATRegistration:code20 "
            "PurchasingIsBlocked:flag PostingIsBlocked:flag DeletionIndicator:flag CreationDate:date"},
    Outline{"API_BUSINESS_PARTNER", "A_Customer",
            "*Customer:id10 CustomerName:text80 CustomerAccountGroup:code4 OrderIsBlockedForCustomer:code2 "
            "DeletionIndicator:flag CreationDate:date"},
    Outline{"API_BUSINESS_PARTNER", "A_BusinessPartner",
            "*BusinessPartner:id10 BusinessPartnerFullName:text81 Customer:ref10 Supplier:ref10 LastChangeDate:change "
            "LastChangeTime:time CreationDate:date"},
    Outline{"API_PRODUCT_SRV", "A_Product",
            "*Product:id18 ProductType:code4=FERT/ROH ProductGroup:code9 BaseUnit:code3=PC/KG IsMarkedForDeletion:flag "
            "LastChangeDateTime:stamp"},
    Outline{"API_PRODUCT_SRV", "A_ProductDescription", "*Product:id18 *Language:language2 ProductDescription:text40"},
    Outline{"API_GLACCOUNTINCHARTOFACCOUNTS_SRV", "A_GLAccountInChartOfAccounts",
            "*ChartOfAccounts:code4=INT *GLAccount:id10 GLAccountGroup:code4 GLAccountType:code1 "
            "IsBalanceSheetAccount:flag LastChangeDateTime:stamp"},
    Outline{
        "API_GLACCOUNTINCHARTOFACCOUNTS_SRV", "A_GLAccountText",
        "*ChartOfAccounts:code4=INT *GLAccount:id10 *Language:language2 GLAccountName:text20 LastChangeDateTime:stamp"},
    Outline{"API_PURCHASEORDER_PROCESS_SRV", "A_PurchaseOrder",
            "*PurchaseOrder:id10 CompanyCode:ref4 PurchaseOrderType:code4=NB Supplier:ref10 "
            "PurchasingOrganization:code4 PurchaseOrderDate:date DocumentCurrency:code5=EUR LastChangeDateTime:stamp"},
    Outline{"API_PURCHASEORDER_PROCESS_SRV", "A_PurchaseOrderItem",
            "*PurchaseOrder:id10 *PurchaseOrderItem:item5 Material:ref18 PurchaseOrderItemText:text40 Plant:code4 "
            "OrderQuantity:quantity NetPriceAmount:amount PurchasingDocumentDeletionCode:code1="},
    Outline{"API_SALES_ORDER_SRV", "A_SalesOrder",
            "*SalesOrder:id10 SalesOrderType:code4=OR SalesOrganization:code4 SoldToParty:ref10 TotalNetAmount:amount "
            "TransactionCurrency:code5=EUR OverallSDProcessStatus:code1=A/B/C LastChangeDateTime:stamp"},
    Outline{"API_SALES_ORDER_SRV", "A_SalesOrderItem",
            "*SalesOrder:id10 *SalesOrderItem:item6 Material:ref18 RequestedQuantity:quantity NetAmount:amount"},
    Outline{"API_SUPPLIERINVOICE_PROCESS_SRV", "A_SupplierInvoice",
            "*SupplierInvoice:id10 *FiscalYear:number4=2024 CompanyCode:ref4 InvoicingParty:ref10 "
            "InvoiceGrossAmount:amount DocumentCurrency:code5=EUR PostingDate:date CreationDate:date"},
    Outline{"API_BILLING_DOCUMENT_SRV", "A_BillingDocument",
            "*BillingDocument:id10 BillingDocumentType:code4=F2 BillingDocumentDate:date SoldToParty:ref10 "
            "TotalNetAmount:amount TransactionCurrency:code5=EUR LastChangeDateTime:stamp"},
    Outline{"API_MATERIAL_DOCUMENT_SRV", "A_MaterialDocumentHeader",
            "*MaterialDocumentYear:number4=2024 *MaterialDocument:id10 DocumentDate:date PostingDate:date "
            "GoodsMovementCode:code2 CreationDate:date CreationTime:time"},
    Outline{"API_MATERIAL_DOCUMENT_SRV", "A_MaterialDocumentItem",
            "*MaterialDocumentYear:number4=2024 *MaterialDocument:id10 *MaterialDocumentItem:item4 Material:ref18 "
            "Plant:code4 StorageLocation:code4 GoodsMovementType:code3=101/261 "
            "QuantityInBaseUnit:quantity MaterialBaseUnit:code3=PC"},
    Outline{"API_PRODUCTION_ORDER_2_SRV", "A_ProductionOrder_2",
            "*ManufacturingOrder:id12 ManufacturingOrderType:code4=PP01 Material:ref18 ProductionPlant:code4 "
            "TotalQuantity:quantity MfgOrderPlannedStartDate:date LastChangeDateTime:digits"},
    Outline{"", "User",
            "*userId:id8 firstName:text40=Sample lastName:text40=Buyer/Planner/Clerk department:text40 status:code1=t "
            "lastModifiedDateTime:stamp"},
    Outline{"", "EmpJob",
            "*seqNumber:number1=1 *startDate:date=2020-01-01 *userId:id8 company:ref4 department:text40 "
            "costCenter:ref10 jobTitle:text40=Buyer/Planner/Clerk managerId:ref8 lastModifiedDateTime:stamp"},
};

} // namespace

void addStandardServices(odata::Gateway& gateway)
{
    for (const Outline& each : outlines) {
        const std::string service = each.service;
        gateway.sets.emplace_back(sketchedSet(each.name, each.fields)).service =
            service.empty() ? "/odata/v2/" : "/sap/opu/odata/sap/" + service + '/';
    }
}

} // namespace sample
