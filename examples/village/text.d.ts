declare module "*.asl" {
  const text: string;
  export default text;
}
