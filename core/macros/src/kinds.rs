use proc_macro::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Field};

pub fn expand(DeriveInput { ident, data, .. }: &DeriveInput) -> TokenStream {
    // Each with its path, its name if it is a kind itself, and its fields.
    let forms: Vec<_> = match data {
        Data::Enum(data) => data
            .variants
            .iter()
            .map(|variant| {
                let name = &variant.ident;
                (quote!(Self::#name), Some(format!("{ident}::{name}")), &variant.fields)
            })
            .collect(),
        Data::Struct(data) => vec![(quote!(Self), None, &data.fields)],
        Data::Union(_) => Vec::new(),
    };
    let (mut listed, mut arms) = (Vec::new(), Vec::new());
    for (path, kind, fields) in forms {
        let is_marked = |field: &Field| field.attrs.iter().any(|attribute| attribute.path().is_ident("kinds"));
        let marked = || fields.iter().zip(fields.members()).filter(|(field, _)| is_marked(field));
        let (types, members) = (marked().map(|(field, _)| &field.ty), marked().map(|(_, member)| member));
        let values: Vec<_> = (0..marked().count()).map(|nth| format_ident!("field_{nth}")).collect();
        let own = kind.map(|kind| quote!(visit(#kind);));
        listed.push(quote!(#own #(<#types as crate::model::Kinds>::all_kinds(visit);)*));
        arms.push(
            quote!(#path { #(#members: #values,)* .. } => { #own #(crate::model::Kinds::kinds(#values, visit);)* }),
        );
    }
    quote! {
        impl crate::model::Kinds for #ident {
            fn all_kinds(visit: &mut dyn FnMut(&'static str)) { #(#listed)* }
            fn kinds(&self, visit: &mut dyn FnMut(&'static str)) { match self { #(#arms)* } }
        }
    }
    .into()
}
